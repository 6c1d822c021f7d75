-- One row per user of the batch and set of segments, with each method's sums of errors.
select
    {% for method in range(methods) %}
    count(prediction_{{ method }}) as predicted_{{ method }},
    sum(prediction_{{ method }} - rating) as error_{{ method }},
    sum(abs(prediction_{{ method }} - rating)) as absolute_{{ method }},
    sum((prediction_{{ method }} - rating) * (prediction_{{ method }} - rating)) as squared_{{ method }},
    {% if fallback %}
    count(*) filter (where filled_{{ method }}) as filled_{{ method }},
    {% endif %}
    {% endfor %}
    {{ fold }} as fold,
    user_key,
    segments,
    count(*) as ratings
from batch_predictions
group by user_key, segments
