-- One row per method and validation rating that it predicts, under one candidate's settings.
-- Inputs: predictions
-- Settings: candidate, methods
with unnested as (
    select
        user_key,
        item_key,
        hidden_rating,
        unnest(range({{ methods }})) as method,
        unnest([{% for method in range(methods) %}prediction_{{ method }}{{ ", " if not loop.last }}{% endfor %}]) as prediction
    from {{ predictions }} as predictions
)

select {{ candidate }} as candidate, method, user_key, item_key, prediction - hidden_rating as error
from unnested
where prediction is not null
