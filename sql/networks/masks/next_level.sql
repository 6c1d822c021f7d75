{% from "networks/macros.sql" import each, any_bit %}
{% macro arrivals(comparison) %}
    select frontier.block, edges.target_key as user_key, {{ each("bit_or(frontier.trusted_#) as by_#") }}
    from {{ edges }} as edges
    inner join {{ frontier }} as frontier on edges.source_key = frontier.user_key
    where edges.weight {{ comparison }} 0 and frontier.hops < {{ horizon }} and {{ any_bit("frontier.trusted_#") }}
    group by frontier.block, edges.target_key
{%- endmacro %}
-- One row per block and user reached one hop beyond the frontier, with a bit for each source that reaches it.
with level as (
    select max(hops) + 1 as hops from {{ frontier }} as frontier
),

-- Who has reached a user before. Those sources keep their shorter path.
seen as (
    select block, user_key, {{ each("bit_or(trusted_#" ~ (" | opposed_#" if search == "signed" else "") ~ ") as seen_#") }}
    from {{ reached }}
    where (select level.hops from level) <= {{ horizon }}
    group by block, user_key
),

trust as (
{{ arrivals(">") }}
),

{% if search == "signed" %}
distrust as (
{{ arrivals("<") }}
),

arrived as (
    select
        coalesce(trust.block, distrust.block) as block,
        coalesce(trust.user_key, distrust.user_key) as user_key,
        {{ each("coalesce(trust.by_#, 0) as by_#") }},
        {{ each("coalesce(distrust.by_#, 0) as opposed_#") }}
    from trust
    full join distrust on trust.block = distrust.block and trust.user_key = distrust.user_key
),

{% endif %}
fresh as (
    select arrived.*, {{ each("~coalesce(seen.seen_#, 0) as new_#") }}
    from {{ "arrived" if search == "signed" else "trust" }} as arrived
    left join seen on arrived.block = seen.block and arrived.user_key = seen.user_key
)

select
    (select level.hops from level) as hops,
    block,
    user_key,
    {% if search == "signed" %}
    {{ each("new_# & opposed_# & (~by_#) as distrusted_#") }},
    {{ each("new_# & opposed_# & by_# as conflicted_#") }},
    {{ each("opposed_#") }},
    {{ each("new_# & by_# & (~opposed_#) as trusted_#") }}
from fresh
where {{ any_bit("(new_# & by_#) | opposed_#") }}
{% else %}
    {{ each("new_# & by_# as trusted_#") }}
from fresh
where {{ any_bit("(new_# & by_#)") }}
{% endif %}
