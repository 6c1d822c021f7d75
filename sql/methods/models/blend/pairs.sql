-- One row per target, without the hidden rating that it may carry.
-- Inputs: targets
select user_key, item_key from {{ targets }} as targets
