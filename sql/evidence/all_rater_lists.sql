-- The rows of all parts. A small table is read by one thread, but the parts of a union are read side by side.
{% for table in tables %}
{{ "union all" if not loop.first }}
select * from {{ table }}
{% endfor %}
