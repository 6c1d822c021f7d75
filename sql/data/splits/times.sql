-- One row: the span of the ratings' times, and what has no time.
select
    min(rated_at) as first_rating,
    max(rated_at) as last_rating,
    count(*) - count(rated_at) as undated_ratings,
    (select count(*) - count(stated_at) from _store.statements) as undated_edges
from _store.ratings
