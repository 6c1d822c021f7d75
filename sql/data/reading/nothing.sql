-- No rows, in the columns of rows.sql: the source is empty.
select
{% for role in shape.roles if role.is_id %}
    '' as {{ role.field }},
{% endfor %}
    0e0 as value,
    0 as rowid,
    '' as remark
limit 0
