{% from "evidence/macros.sql" import pair_key %}
-- One row per target and other rater, with the share of cases in which the rater is right.
-- The target's user is left out of the rater's record, and the hidden rating with it.
-- Inputs: pairs, agreements, track_records
select
    pairs.*,
    coalesce(
        (records.hits - coalesce(own.hits, 0)) / nullif(records.cases - coalesce(own.cases, 0), 0), 0e0
    ) as earned_trust
from {{ pairs }} as pairs
left join {{ agreements }} as own on {{ pair_key("pairs.user_key", "pairs.rater_key") }} = own.pair
left join {{ track_records }} as records on pairs.rater_key = records.rater_key
