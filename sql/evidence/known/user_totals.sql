{% set hints = ["dense group keys"] %}
-- One row per user with known ratings.
-- Inputs: known
select user_key, count(*) as ratings, sum(rating) as total from {{ known }} as known group by user_key
