-- One row per given pair. An id that was never loaded gets the key -1, which has no ratings or edges.
-- Inputs: ids
with keyed as (
    select position, user_id, item_id, coalesce(user_key, -1) as user_key, coalesce(item_key, -1) as item_key
    from {{ ids }} as ids
    left join _store.user_keys using (user_id)
    left join _store.item_keys using (item_id)
)

select keyed.*, known.rating
from keyed
left join _store.ratings as known on keyed.user_key = known.user_key and keyed.item_key = known.item_key
