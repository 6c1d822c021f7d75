/* {{ method }} under leave-one-out: one row per rating, with its prediction from all the others. */
with
{% for name, step in steps.items() %}
{{ name }} as (
    {{ step.text | indent(4) }}
),

{% endfor %}
finished as (
    {{ finished.text | indent(4) }}
)

select user_keys.user_id, item_keys.item_id, finished.rating, finished.prediction_0 as prediction
from finished
inner join _store.user_keys on finished.user_key = user_keys.user_key
inner join _store.item_keys on finished.item_key = item_keys.item_key
