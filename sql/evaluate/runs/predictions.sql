-- One row per hidden rating of the batch, as it is stored.
select
    {{ run_id }} as run_id,
    {{ fold }} as fold,
    user_key,
    item_key,
    rating,
    segments,
    [{% for method in range(methods) %}prediction_{{ method }}{{ ", " if not loop.last }}{% endfor %}] as predictions
from batch_predictions
order by user_key, item_key
