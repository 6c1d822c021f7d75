-- One row per target, with the value of each formula over its raters.
-- Inputs: pairs, targets
-- Settings: target_columns, expressions
with raters as (
    select * from {{ pairs }} as evidence
    union all by name
    -- One row without a rater, so that a formula also has a value where nobody else rated the item.
    select {{ (target_columns + ["target"]) | join(", ") }} from {{ targets }}
)

select
    {% for place, expression in expressions.items() %}
    {{ expression }} as score_{{ place }},
    {% endfor %}
    target
from raters
group by {{ (target_columns + ["target"]) | join(", ") }}
