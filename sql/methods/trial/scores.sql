{% set kept = {"all": "true", "linked": "hops is not null", "similar": "similarity > 0", "none": "false"} %}
-- One row per made-up target, with the formula's value from one set of raters.
-- Inputs: pairs
-- Settings: constants, expression, raters, grouping
select "trial target", (
{{ expression }}
) as score
from (
    select
        {% for name, value in constants.items() %}
        {{ value | double }} as {{ name }},
        {% endfor %}
        *
    from {{ pairs }}
) as pairs
where rating is null{% for name in raters.split(" or ") %} or {{ kept[name] }}{% endfor %}

{{ grouping }}
order by 1
