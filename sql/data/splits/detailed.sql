-- One row per rating on one side of a fold, with its time and perhaps its count.
-- Inputs: side
-- Settings: with_counts
select
    side.user_key,
    side.item_key,
    side.rating,
    {{ "stored.events" if with_counts else "null::bigint as events" }},
    stored.rated_at
from {{ side }} as side
left join _store.ratings as stored on side.user_key = stored.user_key and side.item_key = stored.item_key
order by side.user_key
