-- One row per row of the source, in its order, and as narrow as it can be.
with checked as (
{% include "data/reading/checked.sql" %}
)

select
{% if cells.numbered %}
    line as rowid,
{% endif %}
{% for role in layout.columns %}
{% if role.field == "value" and published and published.misprint %}
    case when value = {{ published.misprint[0] }} then {{ published.misprint[1] }} else value end as value,
{% else %}
    {{ role.field }},
{% endif %}
{% endfor %}
{% if not layout.columns | selectattr("field", "eq", "value") | list %}
    cast({{ shape.sign or 1 }} as double) as value,
{% endif %}
    cast(case
        when skipped_as is not null then skipped_as
        when problem is not null then 'bad'
{% if published and published.misprint %}
        when value = {{ published.misprint[0] }} then 'misprint'
{% endif %}
    end as enum ('misprint', 'blank', 'comment', 'bad')) as remark
from checked
