-- One row per user who was ever loaded, or is named.
-- Inputs: named
select user_key, user_id from _store.user_keys
union all
select user_key, user_id from {{ named }} where user_key < 0
