-- One row per rating on one side of a fold. The order is fixed, since it steers many outside models.
-- Inputs: side
-- Settings: columns
select user_keys.user_id, item_keys.item_id, side.{{ columns | join(", side.") }}
from {{ side }} as side
inner join _store.user_keys on side.user_key = user_keys.user_key
inner join _store.item_keys on side.item_key = item_keys.item_key
order by user_keys.user_id, item_keys.item_id
