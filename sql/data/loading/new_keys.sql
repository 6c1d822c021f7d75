-- One row per id that has no key yet. Keys follow the ids' order, so they depend on the data alone.
-- Inputs: mentions
-- Settings: kind
with mentioned as (
{% for relation, column in mentions %}
    {{ "union" if not loop.first }}
    select distinct {{ column }} as {{ kind }}_id from {{ relation }} as given
{% endfor %}
),

unseen as (
    select mentioned.{{ kind }}_id
    from mentioned
    anti join _store.{{ kind }}_keys as known on mentioned.{{ kind }}_id = known.{{ kind }}_id
)

select
    {{ kind }}_id,
    (select coalesce(max({{ kind }}_key), -1) from _store.{{ kind }}_keys) + row_number() over (order by {{ kind }}_id) as {{ kind }}_key
from unseen
order by {{ kind }}_key
