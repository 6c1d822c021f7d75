-- One row per {{ kind }} with known ratings.
select {{ kind }}_key, count(*) as ratings, sum(rating) as total
from {{ known }}
group by {{ kind }}_key
