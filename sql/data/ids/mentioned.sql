-- One row per column that has the key.
-- Settings: mentions, key
{% for table, column in mentions %}
{{ "union all" if not loop.first }}
select distinct {{ column }} from {{ table }} where {{ column }} = {{ key }}
{% endfor %}
