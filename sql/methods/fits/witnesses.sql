-- One row per rating of a small sample. These tell later whether the loaded data is still that of the fit.
-- Inputs: known
select user_key, item_key from {{ known }} as known order by hash(user_key, item_key) limit 1000
