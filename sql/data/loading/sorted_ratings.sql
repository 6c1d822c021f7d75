-- One row per rating, by user and item.
-- Inputs: keyed
select * from {{ keyed }} as keyed order by user_key, item_key
