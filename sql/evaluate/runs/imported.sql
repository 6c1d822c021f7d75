{% from "data/exporting/macros.sql" import unguarded %}
-- One row per user and item with an outside prediction, and whether the split hides that pair.
with given_rows as (
    select {{ unguarded("user") }} as user_id, {{ unguarded("item") }} as item_id, value
    from given_predictions
),

given as (
    select user_id, item_id, max(value) as prediction, count(distinct value) > 1 as contradicted
    from given_rows
    group by user_id, item_id
)

select given.*, user_keys.user_key, item_keys.item_key, hidden.user_key is not null as is_hidden
from given
left join _store.user_keys on given.user_id = user_keys.user_id
left join _store.item_keys on given.item_id = item_keys.item_id
left join {{ hidden }} as hidden on user_keys.user_key = hidden.user_key and item_keys.item_key = hidden.item_key
