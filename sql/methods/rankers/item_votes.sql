{% set hints = ["dense group keys"] %}
-- One row per known item, with the sum of everybody's votes. The widely distrusted are not counted.
-- Inputs: votes, distrusted
select item_key, sum(counts)::bigint as ratings, sum(counts * vote) as score
from (
    select *, (user_key not in (select distrusted.user_key from {{ distrusted }} as distrusted))::integer as counts
    from {{ votes }} as votes
) as marked
group by item_key
