-- One row per item among the ten with the most disagreement, of those with enough ratings if there are any.
with enough as (
    select max(ratings) >= {{ segment_settings.min_ratings }} as is_reached from item_facts
)

select item_id, ratings, mean, stddev, disagreement
from item_facts
cross join enough
where ratings >= {{ segment_settings.min_ratings }} or not enough.is_reached
order by disagreement desc, stddev desc, item_id asc
limit 10
