-- One row per row of a user's table.
select
{% for field in shape.fields %}
{% if field == "value" %}
    cast({{ "value" if "value" in given else shape.default_value }} as double) as value,
{% elif field == "time" %}
    try_cast(cast({{ "time" if "time" in given else "null" }} as varchar) as timestamp) as time,
{% else %}
    cast({{ field }} as varchar) as {{ field }},
{% endif %}
{% endfor %}
    row_number() over () as position
from cells
