-- One row per user of the batch and item.
-- Inputs: items, users
select users.user_key, items.item_key from {{ items }} as items cross join {{ users }} as users
