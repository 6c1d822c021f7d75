{% from "methods/rankers/macros.sql" import vote %}
-- One row per known rater, with how many items it votes on, and against.
select user_key as rater_key, count(*) as ratings, count(*) filter (where {{ vote(graded, dataset) }} < 0) as against
from {{ known }}
group by user_key
