{% from "data/reading/macros.sql" import literal %}
-- One row per id that a CSV export has guarded with apostrophes: as it is `written`, and the `id` that it stands for.
-- Inputs: rows
-- Settings: ids, guard, from_text
with written as (
{% for id in ids %}
    {{ "union" if not loop.first }}
    select distinct {{ id }} as written from {{ rows }} where remark is null
{% endfor %}
),

restored as (
    select
        written,
        regexp_replace(
            if(starts_with(written, '''') and regexp_full_match(written, {{ literal(guard.GUARDED) }}), substr(written, 2), written),
            {{ literal(guard.CELL_END ~ "'" ~ guard.FORMULA) }},
            '\1\2',
            'g'
        ) as id,
        regexp_matches(written, '^[-=+@]') and not regexp_full_match(written, {{ literal(guard.NUMBER) }}) as is_bare_formula
    from written
),

stored as (
    select user_id as id from _store.user_keys
    union
    select item_id from _store.item_keys
),

compared as (
    select restored.*, as_restored.id is not null as is_stored, as_written.id is not null as is_stored_as_written
    from restored
    left join stored as as_restored on restored.id = as_restored.id
    left join stored as as_written on restored.written = as_written.id
),

-- An export leaves no formula bare. A source with types is exact, unless its ids show that it was made from an export.
verdict as (
    select not bool_or(is_bare_formula) and ({{ from_text }} or bool_or(is_stored and not is_stored_as_written)) as is_export
    from compared
)

select written, id
from compared
cross join verdict
where is_export and id <> written and ({{ from_text }} or is_stored)
