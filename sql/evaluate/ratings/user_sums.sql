-- One row per user and set of segments, with no more than its mean absolute errors need.
-- Inputs: errors
-- Settings: methods
select
    {% for method in range(methods) %}
    sum(predicted_{{ method }}) as predicted_{{ method }},
    sum(absolute_{{ method }}) as absolute_{{ method }},
    {% endfor %}
    user_key,
    segments
from {{ errors }} as errors
group by user_key, segments
