{% from "data/exporting/macros.sql" import is_formula %}
-- One row per good row of the source. Row ids follow the order in which rows were read.
select
{% for role in shape.roles %}
{% if role.field == "value" and shape.sign < 0 %}
    -abs(value) as value,
{% elif role.field == "value" and shape.value_may_be_missing %}
    case when not isnan(value) then value end as value,
{% elif role.field == "time" and "time" not in given %}
    cast(null as timestamp) as time,
{% elif role.is_id and role.field not in given %}
    cast(null as varchar) as {{ role.field }},
{% elif role.is_id and unguard %}
    if({{ is_formula(role.field) }}, substr({{ role.field }}, 2), {{ role.field }}) as {{ role.field }},
{% else %}
    {{ role.field }},
{% endif %}
{% endfor %}
    rowid - (select min(rowid) from {{ rows }}) as position
from {{ rows }}
where remark is null or remark = 'misprint'
