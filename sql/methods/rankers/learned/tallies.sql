{% set hints = ["join order as written"] %}
-- One row per candidate, with each piece of evidence summed over its sources.
-- Inputs: pieces, candidates
-- Settings: evidence
select
    {% for name in evidence %}
    coalesce(sum(found.{{ name }}), 0) as {{ name }},
    {% endfor %}
    count(found.co_raters) as co_rater_count,
    count(found.trusted) as trusted_count,
    found.user_key,
    found.item_key
from (
    select * from {{ pieces }} as pieces semi join {{ candidates }} as candidates using (user_key, item_key)
    union all by name
    select user_key, item_key from {{ candidates }} as candidates
) as found
group by found.user_key, found.item_key
