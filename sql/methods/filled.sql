-- One row per target, with the fallback's prediction wherever a method has none.
-- Inputs: predictions
-- Settings: fallback, methods, carried
select
    {% for method in range(methods) %}
    coalesce(own.prediction_{{ method }}, own.prediction_{{ fallback }}) as prediction_{{ method }},
    own.prediction_{{ method }} is null and own.prediction_{{ fallback }} is not null as filled_{{ method }},
    {% endfor %}
    {{ (carried | list + ["user_key", "item_key"]) | join(", ") }}
from {{ predictions }} as own
