{% from "evaluate/signs/macros.sql" import lean %}
-- One row per user and other user with an edge between them, either way. The `out` edge is the user's, and the `in`
-- edge the other's. Each has the other's lean and log degree at that end of an edge, without this edge.
-- Inputs: edges
with ends as (
    select source_key as user_key, target_key as other_key, 'out' as way, sign, weight from {{ edges }} as edges
    union all
    select target_key as user_key, source_key as other_key, 'in' as way, sign, weight from {{ edges }} as edges
),

others as (
    select other_key, way, count(*) as edges, sum(sign)::integer as signs from ends group by other_key, way
)

select
    ends.user_key,
    ends.other_key,
    {% for way in ["out", "in"] %}
    sum(if(ends.way = '{{ way }}', ends.sign, 0))::tinyint as {{ way }}_sign,
    sum(if(ends.way = '{{ way }}', abs(ends.weight), 0)) as {{ way }}_weight,
    sum(if(ends.way = '{{ way }}', {{ lean("others.signs - ends.sign", "others.edges - 1") }}, 0)) as {{ way }}_lean,
    sum(if(ends.way = '{{ way }}', ln(others.edges), 0)) as {{ way }}_degree{{ "," if not loop.last }}
    {% endfor %}
from ends
inner join others on ends.other_key = others.other_key and ends.way = others.way
group by ends.user_key, ends.other_key
