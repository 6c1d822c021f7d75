{% from "data/exporting/macros.sql" import unguarded %}
-- One row per item, or per user and item, of --candidates or --exclude. Unknown ids have no row.
with given as (
    select {% for kind in kinds %}{{ unguarded(kind) }} as {{ kind }}_id{{ ", " if not loop.last }}{% endfor %}

    from given_ids
)

select distinct {% for kind in kinds %}{{ kind }}_key{{ ", " if not loop.last }}{% endfor %}

from given
{% for kind in kinds %}
inner join _store.{{ kind }}_keys using ({{ kind }}_id)
{% endfor %}
