-- One row per pair of methods and rating that both runs hid, with both errors.
-- Inputs: a, b
select a.pair, a.user_key, a.item_key, a.segments_a, b.segments_b, a.error_a, b.error_b
from {{ a }} as a
inner join {{ b }} as b on a.pair = b.pair and a.user_key = b.user_key and a.item_key = b.item_key
