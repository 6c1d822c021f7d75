-- One row per known rating, in the order of the stored ones: a batch then reads only its raters' parts.
-- Inputs: known
select user_key, item_key, rating from {{ known }} as known order by user_key
