{% from "evidence/macros.sql" import is_right, pair_key %}
-- One row per user and rater with an item in common: how often the rater is right about this user.
-- Inputs: co_ratings
-- Settings: epsilon
select
    {{ pair_key("user_key", "rater_key") }} as pair,
    count(*) as cases,
    sum({{ is_right("deviation", "own_deviation", epsilon) }})::bigint as hits
from {{ co_ratings }} as co_ratings
group by user_key, rater_key
