-- One row per id, for two ids in the current data that differ only in letter case or by a final ".0".
-- Settings: kind
with odd as (
    select regexp_replace(lower({{ kind }}_id), '\.0$', '') as plain_id, {{ kind }}_key, {{ kind }}_id
    from _store.{{ kind }}_keys
    where {{ kind }}_id <> lower({{ kind }}_id) or ends_with({{ kind }}_id, '.0')
),

spellings as (
    select plain_id, {{ kind }}_key, {{ kind }}_id from odd
    union
    select {{ kind }}_id as plain_id, {{ kind }}_key, {{ kind }}_id
    from _store.{{ kind }}_keys
    where {{ kind }}_id in (select plain_id from odd)
),

suspects as (
    select * from spellings qualify count(*) over (partition by plain_id) > 1
),

mentions as (
    select {{ kind }}_key from _store.ratings
{% if kind == "user" %}
    union all
    select source_key from _store.edges
    union all
    select target_key from _store.edges
{% endif %}
)

select {{ kind }}_id as id
from suspects
where {{ kind }}_key in (select {{ kind }}_key from mentions semi join suspects using ({{ kind }}_key))
qualify count(*) over (partition by plain_id) > 1
order by plain_id, id
limit 2
