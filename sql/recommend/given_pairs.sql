{% from "data/exporting/macros.sql" import unguarded %}
-- One row per row of --pairs. An id that was never loaded gets the key -1, which has no ratings or edges.
with given as (
    select position, {{ unguarded("user") }} as user_id, {{ unguarded("item") }} as item_id from given_ids
),

keyed as (
    select given.*, coalesce(user_keys.user_key, -1) as user_key, coalesce(item_keys.item_key, -1) as item_key
    from given
    left join _store.user_keys on given.user_id = user_keys.user_id
    left join _store.item_keys on given.item_id = item_keys.item_id
)

select keyed.*, known.rating
from keyed
left join _store.ratings as known on keyed.user_key = known.user_key and keyed.item_key = known.item_key
