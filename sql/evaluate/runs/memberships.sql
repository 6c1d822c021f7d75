-- One row per {{ keys | join(" and ") }} in a segment, with one bit for each of its segments.
select {{ keys | join(", ") }}, bit_or(segment_bit) as segments
from (
    {% for segment in segments %}
    {{ "union all" if not loop.first }}
    select {{ keys | join(", ") }}, {{ segment.bit }}::bigint as segment_bit
    from (
        {% if segment.own %}
        select * from {{ segment.own }}
        {% else %}
        {% include "evaluate/segments/%s.sql" % segment.name %}

        {% endif %}
    ) as members
    {% endfor %}
) as all_members
group by {{ keys | join(", ") }}
