-- One row per target, without the hidden rating that it may carry.
select user_key, item_key from {{ targets }}
