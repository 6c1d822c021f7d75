-- One row: the typical size of each piece of evidence, where a candidate has it.
-- Inputs: features
-- Settings: evidence
select
    {% for name in evidence %}
    coalesce(avg(nullif({{ name }}, 0)), 1)::float as {{ name }}{{ "," if not loop.last }}
    {% endfor %}
from {{ features }}
