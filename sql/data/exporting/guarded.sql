{% from "data/exporting/macros.sql" import guarded %}
-- One row per row of the query, with an apostrophe before any text that a spreadsheet would run.
select
    {% for name, is_text in columns %}
    {% set column = "column_%d" % loop.index0 %}
    {{ guarded(column ~ "::varchar") if is_text else column }} as "{{ name | replace('"', '""') }}"{{ "," if not loop.last }}
    {% endfor %}
from {{ rows }} as exported (column_{{ range(columns | length) | join(", column_") }})
