{# The `n` rows of each user with the highest score, with their rank and id. Ties go to the lower id.
   Only the rows that reach a user's n-th score are looked up and sorted. #}
{% macro best(relation, kind, n, key=none) -%}
select
    scored.*,
    ids.{{ kind }}_id as {{ "id" if key else kind ~ "_id" }},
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
) as scored on ids.{{ kind }}_key = scored.{{ key or kind ~ "_key" }}
qualify rank <= {{ n }}
{%- endmacro %}

{# Joins that keep the items which the wish allows to everybody. #}
{% macro allowed_items(wish) -%}
{% if wish.candidates == "items" %}
semi join list_candidates using (item_key)
{% endif %}
{% if wish.excluded == "items" %}
anti join list_excluded using (item_key)
{% endif %}
{%- endmacro %}

{% macro of_batch(column="user_key") -%}
{{ column }} in (select batch_users.user_key from batch_users)
{%- endmacro %}
