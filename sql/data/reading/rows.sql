-- One row per row of the source, in its order. To be narrow, it has only the fields that a column fills.
-- Inputs: checked
-- Settings: layout
{% set cells, request = layout.cells, layout.request %}
{% set misprint, correction = (request.published and request.published.misprint) or (none, "null") %}
{% set is_misprint = "false" if misprint is none else "value = %s" % misprint %}
select
{% if cells.numbered %}
    line as rowid,
{% endif %}
{% for role in layout.places if role.field != "value" %}
    {{ role.field }},
{% endfor %}
    case when {{ is_misprint }} then {{ correction }} else value end as value,
    cast(case
        when skipped_as is not null then skipped_as
        when problem is not null then 'bad'
        when {{ is_misprint }} then 'misprint'
    end as enum ('misprint', 'blank', 'comment', 'bad')) as remark
from {{ checked }} as checked
