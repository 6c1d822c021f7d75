{# The `n` rows of each user with the highest score, with their rank and `id`. Ties go to the lower id. `key` names the
   users or items that are ranked. For a short list, only the rows that reach the n-th score are looked up and sorted. #}
{% macro best(relation, kind, key, n) -%}
select
    scored.*,
    ids.{{ kind }}_id as id,
    row_number() over (partition by scored.user_key order by scored.score desc, ids.{{ kind }}_id) as rank
from _store.{{ kind }}_keys as ids
inner join (
    select rated.*
    from {{ relation }} as rated
    {% if n <= 1000 %}
    inner join (select user_key, max(score, {{ n }})[-1] as cutoff from {{ relation }} group by user_key) as cutoffs
        on rated.user_key = cutoffs.user_key
    where rated.score >= cutoffs.cutoff
    {% endif %}
) as scored on ids.{{ kind }}_key = scored.{{ key }}
qualify rank <= {{ n }}
{%- endmacro %}
