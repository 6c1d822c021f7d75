-- One row per pair with an outside prediction.
-- Inputs: rows
select user_key, item_key, max(prediction) as prediction from {{ rows }} group by user_key, item_key
