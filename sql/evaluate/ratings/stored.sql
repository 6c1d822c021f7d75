{% from "methods/macros.sql" import by_method %}
-- One row per hidden rating of the batch, as it is stored.
-- Inputs: predictions
-- Settings: run_id, fold, methods
select
    {{ run_id }} as run_id,
    {{ fold }} as fold,
    user_key,
    item_key,
    hidden_rating as rating,
    segments,
    {{ by_method("prediction_#", methods) }} as predictions
from {{ predictions }}
order by user_key, item_key
