{% set hints = ["join order as written"] %}
-- One row per user of the batch and rater whom some network reaches.
-- Inputs: planes, slots
select slots.user_key, (planes.link - planes.slot)::integer as rater_key
from {{ planes }} as planes
inner join {{ slots }} as slots on planes.slot = slots.slot
where planes.linked & slots.source_bit <> 0
