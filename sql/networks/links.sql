{% from "networks/trust_rule.sql" import trust, distrust %}
{% set crowded_key = "user_key" %}
-- One row per source and user in its network, with the source's trust and distrust in that user.
-- Inputs: reached
-- Settings: threshold
select
    source_key as user_key,
    target_key as rater_key,
    hops,
    weight,
    {{ trust("weight", threshold) }} as trust,
    {{ distrust("weight") }} as distrust
from {{ reached }} as reached
where weight is not null
