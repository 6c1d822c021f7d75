-- One row per target and other rater, with how many users trust and distrust the rater directly.
-- Inputs: pairs, edges
with degrees as (
    select
        target_key,
        count(*) filter (where weight > 0) as trusted_by,
        count(*) filter (where weight < 0) as distrusted_by
    from {{ edges }} as edges
    group by target_key
)

select pairs.*, coalesce(degrees.trusted_by, 0) as trusted_by, coalesce(degrees.distrusted_by, 0) as distrusted_by
from {{ pairs }} as pairs
left join degrees on pairs.rater_key = degrees.target_key
