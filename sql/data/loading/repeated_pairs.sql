-- One row per user and item with more than one rating.
-- Inputs: keyed
select user_key, item_key from {{ keyed }} as keyed group by user_key, item_key having count(*) > 1
