-- One row per item, or per user and item, of a filter. Ids that are not in the data have no row.
-- Inputs: ids, users
select distinct user_key, item_key
from {{ ids }} as ids
inner join _store.item_keys using (item_id)
left join {{ users }} as users using (user_id)
where user_id is null or user_key is not null
