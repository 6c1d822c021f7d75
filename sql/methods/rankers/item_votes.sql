{% from "methods/rankers/macros.sql" import vote %}
-- One row per known item, with the sum of everybody's votes.
select item_key, count(*) as ratings, sum({{ vote(graded, dataset) }}) as score
from {{ known }}
group by item_key
