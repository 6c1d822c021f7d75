-- One row: the data as a whole.
with gaps as (select rating - lag(rating) over (order by rating) as gap from (select distinct rating from _store.ratings)),
scale as (select coalesce($low::double, min(rating)) as scale_min, coalesce($high::double, max(rating)) as scale_max from _store.ratings)
select
    (select count(*) from _store.ratings) as ratings,
    (select count(*) from _store.edges where weight > 0) as trust_edges,
    (select count(*) from _store.edges where weight < 0) as distrust_edges,
    scale_min, scale_max,
    coalesce($step::double, (select min(gap) from gaps having (scale_max - scale_min) / min(gap) between 2 and 20), (scale_max - scale_min) / 4) as scale_step,
    (select md5(sum(hash(user_id, item_id, rating, rated_at))::varchar) from ratings) as ratings_fingerprint,
    (select md5(sum(hash(source_id, target_id, weight, stated_at))::varchar) from edges) as edges_fingerprint,
    $generated as generated
from scale
