-- One row per line of text from the table's first on, as cells c0, c1, ... A cell that the line lacks is NULL.
-- Inputs: lines
-- Settings: sample, quoted, blanks
with texts as (
    -- Files that were joined end to end have a byte order mark at each joint.
    select line, replace(c0, '\ufeff', '') as text from {{ lines }} where line >= {{ sample.first_line }}
),

split as (
    select
        line,
        regexp_extract_all({{ "btrim(text, ' \\t')" if blanks else "text" }} || :separator, :field, 1) as fields
    from texts
)

select
{% for index in range(sample.width + 2) %}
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
