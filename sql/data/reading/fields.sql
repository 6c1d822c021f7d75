{% from "data/reading/macros.sql" import trimmed %}
{% macro text_of(field, otherwise="") -%}
{% set column, cells = layout.fields.get(field), layout.cells %}
{{ trimmed("c%d" % column.index, [] if column.index in cells.not_text else cells.marks) if column else "'%s'" % otherwise }}
{%- endmacro %}
-- One row per row of the source, with the text of each field. Without a column, a field is empty or has its default.
-- `others` has the cells of the columns that are left out, if the caller asked for them.
-- Inputs: lines
-- Settings: layout
select
    {% for id in layout.ids %}
    {{ text_of(id) }} as {{ id }}_text,
    {% endfor %}
    {{ text_of("value", layout.shape.sign or 1) }} as value_text,
    {{ text_of("time") }} as time_text,
    {{ text_of("rating") }} as rating_text,
    {{ text_of("fold") }} as fold_text,
    cast([
        {% for column in layout.left_out if layout.request.keep_others %}
        trim(coalesce(c{{ column.index }}, '')){{ "," if not loop.last }}
        {% endfor %}
    ] as varchar[]) as others,
    *
from {{ lines }} as lines
