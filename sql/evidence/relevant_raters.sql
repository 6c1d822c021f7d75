-- One row per user of the batch and rater who is in any of the `relevant` tables, with the user's slot and bit.
-- Inputs: relevant, slots
select pairs.*, coalesce(slots.slot, 0) as slot, coalesce(slots.source_bit, 0) as source_bit
from (
    {% for table in relevant %}
    {{ "union" if not loop.first }}
    select user_key, rater_key from {{ table }}
    {% endfor %}
) as pairs
left join {{ slots }} as slots on pairs.user_key = slots.user_key
