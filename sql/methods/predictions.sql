-- One row per target, with each method's score clamped to the scale.
-- It takes CASE, because `least` and `greatest` would turn a missing value into an end of the scale.
-- Inputs: scores
-- Settings: dataset, methods, carried
select
    {% for method in range(methods) %}
    case
        when not isfinite(score_{{ method }}) then null
        when score_{{ method }} < {{ dataset.scale_min | double }} then {{ dataset.scale_min | double }}
        when score_{{ method }} > {{ dataset.scale_max | double }} then {{ dataset.scale_max | double }}
        else score_{{ method }}
    end as prediction_{{ method }},
    {% endfor %}
    {{ (carried | list + ["user_key", "item_key"]) | join(", ") }}
from {{ scores }} as scores
