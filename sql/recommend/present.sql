-- One row per {{ kind }} in the current data; keys outlive a reload. A `key` narrows it to that one.
{% set ends = [("edges", "source_key"), ("edges", "target_key")] if kind == "user" else [] %}
{% for table, column in [("ratings", kind ~ "_key")] + ends %}
{{ "union" if not loop.first }}
select distinct {{ column }} as {{ kind }}_key from _store.{{ table }}
{% if key is not none %}
where {{ column }} = {{ key }}
{% endif %}
{% endfor %}
