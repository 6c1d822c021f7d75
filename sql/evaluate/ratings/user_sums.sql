-- One row per user of the batch and set of segments, with each method's sums of errors.
-- Inputs: predictions
-- Settings: methods
select
    {% for method in range(methods) %}
    {% set error = "(prediction_%d - hidden_rating)" % method %}
    count(prediction_{{ method }}) as predicted_{{ method }},
    sum({{ error }}) as error_{{ method }},
    sum(abs({{ error }})) as absolute_{{ method }},
    sum({{ error }} * {{ error }}) as squared_{{ method }},
    {% endfor %}
    user_key,
    segments,
    count(*) as ratings
from {{ predictions }}
group by user_key, segments
