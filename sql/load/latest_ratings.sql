-- One row per user and item: the latest rating.
select user_keys.user_key, item_keys.item_key, given.value as rating, given.time as rated_at
from given_ratings as given
inner join _store.user_keys on given.user_id = user_keys.user_id
inner join _store.item_keys on given.item_id = item_keys.item_id
qualify row_number() over (partition by user_key, item_key order by given.time desc nulls last, given.position desc) = 1
order by user_key, item_key
