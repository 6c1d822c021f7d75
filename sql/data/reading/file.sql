{% from "data/reading/macros.sql" import trimmed %}
-- One row per row of a table of text, for a user's query. An empty cell is NULL.
-- Inputs: lines
-- Settings: cells
select
{% for index in range(cells.width) %}
    nullif({{ trimmed("c%d" % index, cells.marks) }}, '') as c{{ index }},
{% endfor %}
    is_long
from {{ lines }} as lines
where skipped_as is null
