-- One row per named user who is in the data, or per one who is not.
-- Inputs: named
-- Settings: known
select user_key, user_id from {{ named }} where is_known = {{ known }} order by user_id
