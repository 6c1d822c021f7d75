{% from "networks/macros.sql" import each, any_bit %}
{% macro verdict(name, relation, mask) %}
select '{{ search }}' as search, '{{ name }}' as verdict, hops, block, user_key, {{ each(mask ~ " as word_#") }}
from {{ relation }}
where hops > 0 and {{ any_bit("(" ~ mask ~ ")") }}
{%- endmacro %}
-- One row per verdict, level, block and user, from a finished search in `levels`.
-- A doubted user is trusted, but a last filter drops it: from `debugged`, and from `signed` under the rule `any`.
with doubts as (
    {% if search == "signed" %}
    select block, user_key, {{ each("bit_or(opposed_#) as doubt_#") }}
    from {{ levels }}
    where {{ any_bit("opposed_#") }}
    group by block, user_key
    {% else %}
    select sources.block, edges.target_key as user_key, {{ each("bit_or(sources.trusted_#) as doubt_#") }}
    from {{ edges }} as edges
    inner join (
        {% include "networks/masks/level_zero.sql" %}

    ) as sources on edges.source_key = sources.user_key
    where edges.weight < 0
    group by sources.block, edges.target_key
    {% endif %}
)

{% set with_doubts = levels ~ " left join doubts using (block, user_key)" %}
{{ verdict("trusted", with_doubts, "trusted_# & (~coalesce(doubt_#, 0))") }}
union all
{{ verdict("doubted", with_doubts | replace("left", "inner"), "trusted_# & doubt_#") }}
{% if search == "signed" %}
union all
{{ verdict("distrusted", levels, "distrusted_#") }}
union all
{{ verdict("conflicted", levels, "conflicted_#") }}
{% endif %}
