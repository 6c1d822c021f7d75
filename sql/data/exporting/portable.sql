-- One row per row of the query, in types that other databases have. Arrays and structs become JSON, and the rest text.
-- Inputs: rows
-- Settings: kinds, kept, nested
select
{% for kind in kinds %}
{% set column = "column_%d" % loop.index0 %}
{% set other = "cast(to_json(%s) as varchar)" if kind in nested else "cast(%s as varchar)" %}
    {{ column if kind in kept else other % column ~ " as " ~ column }}{{ "," if not loop.last }}
{% endfor %}
from {{ rows }} as exported (column_{{ range(kinds | length) | join(", column_") }})
