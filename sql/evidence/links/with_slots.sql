-- One row per pair of user and rater, with the user's slot and bit.
-- Inputs: pairs, slots
select pairs.*, coalesce(slots.slot, 0) as slot, coalesce(slots.source_bit, 0) as source_bit
from {{ pairs }} as pairs
left join {{ slots }} as slots on pairs.user_key = slots.user_key
