-- One row per user of the batch and item that it rated, or that is excluded for it alone.
-- Inputs: known, excluded, users
select user_key, item_key from {{ known }} as known where user_key in (select users.user_key from {{ users }} as users)
union all
select user_key, item_key from {{ excluded }} as excluded semi join {{ users }} using (user_key)
