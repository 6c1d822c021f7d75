-- One row per prediction of the batch, with each method's error. A missing prediction has none.
-- Inputs: predictions
-- Settings: methods
select
    {% for method in range(methods) %}
    (prediction_{{ method }} is not null)::tinyint::double as predicted_{{ method }},
    prediction_{{ method }} - hidden_rating as error_{{ method }},
    abs(prediction_{{ method }} - hidden_rating) as absolute_{{ method }},
    {% endfor %}
    user_key,
    segments
from {{ predictions }}
