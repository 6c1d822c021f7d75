{% from "methods/rankers/macros.sql" import exact %}
-- One row per user of the batch and trusted rater, and one for the crowd of all raters.
-- Alone, every rater counts once. On a network a rater counts by its trust, and the crowd only breaks ties.
-- Inputs: users, links
-- Settings: crowd_weight
select user_key, null::integer as rater_key, {{ exact(crowd_weight | double) }} as weight, 'crowd' as role
from {{ users }}
union all
select user_key, rater_key, {{ exact("trust") }} as weight, 'trusted' as role
from {{ links }} as links
where trust > 0
