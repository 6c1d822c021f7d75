-- One row per item that a filter names for every user.
-- Inputs: filter
select item_key from {{ filter }} as named where user_key is null
