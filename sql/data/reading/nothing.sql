-- No rows, in the columns of usable.sql: the source is empty.
-- Settings: shape
select
{% for role in shape.roles %}
    cast(null as {{ role.type }}) as {{ role.field }},
{% endfor %}
    cast(0 as bigint) as position
limit 0
