/* {{ method }} under leave-one-out: one row per rating, with its prediction from all the others. */
{#
-- One row per rating, from all the steps in one statement. It starts with no dashes, which a shell takes for an option.
-- Inputs: steps, predictions
-- Settings: method
#}
with
{% for name, step in steps.items() %}
{{ name }} as (
    {{ step.text | indent(4) }}
){{ "," if not loop.last }}

{% endfor %}
select user_keys.user_id, item_keys.item_id, predicted.hidden_rating as rating, predicted.prediction_0 as prediction
from {{ predictions }} as predicted
inner join _store.user_keys on predicted.user_key = user_keys.user_key
inner join _store.item_keys on predicted.item_key = item_keys.item_key
