{% set hints = ["join order as written"] %}
-- One row per rating, repeats included, with keys for ids. Ratings of earlier loads have the position -1.
-- Inputs: given, earlier
select user_keys.user_key, item_keys.item_key, given.value as rating, given.time as rated_at, given.position
from {{ given }} as given
inner join _store.user_keys on given.user_id = user_keys.user_id
inner join _store.item_keys on given.item_id = item_keys.item_id
union all
select user_key, item_key, rating, rated_at, -1 as position from {{ earlier }} as earlier
