-- One row per line of text from the table's first on, as cells c0, c1, ... A cell that the line lacks is NULL.
with split as (
    select
        line,
        regexp_extract_all({{ "btrim(c0, ' \\t')" if blanks else "c0" }} || :separator, :field, 1) as fields
    from given_frame
    where line >= {{ first_line }}
)

select
{% for index in range(width) %}
{% set field = "get(fields, %d)" % index %}
{% if quoted %}
    if(
        {{ field }} rlike :quoted, replace(regexp_extract({{ field }}, :quoted, 1), '""', '"'), {{ field }}
    ) as c{{ index }},
{% else %}
    {{ field }} as c{{ index }},
{% endif %}
{% endfor %}
    line
from split
