-- One row per user, or per item, in the current data.
-- Settings: kind, mentions
{% for table, column in mentions %}
{{ "union" if not loop.first }}
select distinct {{ column }} as {{ kind }}_key from {{ table }}
{% endfor %}
