-- One row per good row of the source, with every field of its shape. Row ids follow the order of reading.
-- Inputs: rows, guards
-- Settings: shape, found, keeps_others
select
{% for role in shape.roles %}
{% if role.field == "value" %}
    {{ "-abs(value)" if shape.sign < 0 else "case when not isnan(value) then value end" }} as value,
{% elif role.field not in found %}
    cast(null as {{ role.type }}) as {{ role.field }},
{% elif role.is_id and guards %}
    coalesce({{ role.word }}_guards.id, {{ role.field }}) as {{ role.field }},
{% else %}
    {{ role.field }},
{% endif %}
{% endfor %}
    {{ "others" if keeps_others else "cast(null as varchar[])" }} as others,
    given.rowid - (select min(rowid) from {{ rows }}) as position
from {{ rows }} as given
{% for role in shape.roles if guards and role.is_id and role.field in found %}
left join {{ guards }} as {{ role.word }}_guards on given.{{ role.field }} = {{ role.word }}_guards.written
{% endfor %}
where remark is null or remark = 'misprint'
