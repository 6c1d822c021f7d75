-- One row per pair of user and item that is to be removed. An id that was never loaded has no key.
-- Inputs: given
select user_keys.user_key, item_keys.item_key
from (select distinct user_id, item_id from {{ given }} as given) as pairs
left join _store.user_keys on pairs.user_id = user_keys.user_id
left join _store.item_keys on pairs.item_id = item_keys.item_id
