-- One row per user, item or pair in some segment, with one bit for each of its segments.
-- Inputs: members
-- Settings: keys
select {{ keys | join(", ") }}, bit_or(segment_bit) as segments
from (
    {% for bit, relation in members.items() %}
    {{ "union all" if not loop.first }}
    select {{ keys | join(", ") }}, {{ bit }}::bigint as segment_bit from {{ relation }} as members
    {% endfor %}
) as all_members
group by {{ keys | join(", ") }}
