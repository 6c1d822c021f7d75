-- One row per item among the ten with the most disagreement, of those with enough ratings if there are any.
-- Inputs: item_facts
-- Settings: settings
with enough as (
    select max(ratings) >= {{ settings.min_ratings }} as is_reached from {{ item_facts }} as item_facts
)

-- Rounded, since the last digits depend on the order of the threads.
select item_id, ratings, round(mean + 1e-12, 8) as mean, round(stddev + 1e-12, 8) as stddev, disagreement
from {{ item_facts }} as item_facts
cross join enough
where ratings >= {{ settings.min_ratings }} or not enough.is_reached
order by disagreement desc, round(item_facts.stddev + 1e-12, 8) desc, item_id asc
limit 10
