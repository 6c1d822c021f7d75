-- One row: for each column of file.sql the type that spells all its cells as they are, and a row that is too long.
-- Inputs: rows
-- Settings: width
select
{% for index in range(width) %}
{% set cell = "c%d" % index %}
    case
        when count({{ cell }}) = 0 then 'varchar'
        when count({{ cell }}) = count_if(cast(try_cast({{ cell }} as bigint) as varchar) = {{ cell }}) then 'bigint'
        when
            count({{ cell }})
            = count_if(strlen({{ cell }}) <= 24 and regexp_full_match({{ cell }}, '-?(0|[1-9]\d{0,14})(\.0|\.\d*[1-9])?'))
            then 'double'
        else 'varchar'
    end as type_{{ index }},
{% endfor %}
    any_value(coalesce(c0, ' ')) filter (where is_long) as too_long
from {{ rows }}
