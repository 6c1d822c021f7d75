{% from "data/reading/macros.sql" import trimmed %}
{% macro text_of(field, otherwise="") -%}
{% set column, cells = layout.fields.get(field), layout.cells %}
{{ trimmed("c%d" % column.index, [] if column.index in cells.not_text else cells.marks) if column else "'%s'" % otherwise }}
{%- endmacro %}
-- One row per row of the source, with the text of each field. Without a column, a field is empty or has its default.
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
    *
from {{ lines }} as lines
