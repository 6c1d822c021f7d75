{% set hints = ["dense group keys"] %}
-- One row per known rater, with how many items it votes on, and against.
-- Inputs: votes, distrusted
select
    user_key as rater_key,
    count(*) as ratings,
    count(*) filter (where vote < 0) as against,
    user_key in (select distrusted.user_key from {{ distrusted }} as distrusted) as is_distrusted
from {{ votes }} as votes
group by user_key
