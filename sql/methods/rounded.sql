{% set low, step = dataset.scale_min | double, dataset.scale_step | double %}
-- One row per target, with each prediction moved to the nearest step of the scale. Halves go up.
-- Inputs: predictions
-- Settings: dataset, methods, carried
select
    {% for method in range(methods) %}
    round({{ low }} + {{ step }} * floor((prediction_{{ method }} - ({{ low }})) / {{ step }} + 0.5 + {{ ZERO }}), 12)
        as score_{{ method }},
    {% endfor %}
    {{ (carried | list + ["user_key", "item_key"]) | join(", ") }}
from {{ predictions }} as predictions
