-- One row per rating under leave-one-out, which has one fold.
-- Inputs: hidden
select user_key, item_key, rating, 0 as fold from {{ hidden }} as hidden
