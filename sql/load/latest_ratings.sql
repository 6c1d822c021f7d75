-- One row per user and item: the latest rating, by time and then by position.
-- join order: as written
{% set latest_first = ("rated_at desc nulls last, " if timed else "") ~ "position desc" %}
with keyed as (
    select user_keys.user_key, item_keys.item_key, given.value as rating, given.time as rated_at, given.position
    from given_ratings as given
    inner join _store.user_keys on given.user_id = user_keys.user_id
    inner join _store.item_keys on given.item_id = item_keys.item_id
{% if append %}
    union all
    select user_key, item_key, rating, rated_at, -1 as position from kept_ratings
{% endif %}
),

sorted as (
    select user_key, item_key, rating, {{ "rated_at, " if timed }}position
    from keyed
    order by user_key, item_key, {{ latest_first }}
)

select user_key, item_key, rating, {{ "rated_at" if timed else "cast(null as timestamp) as rated_at" }}
from sorted
qualify
{# An engine that keeps a subquery's order needs no second sort. #}
{% if in_order %}
    user_key is distinct from lag(user_key) over () or item_key is distinct from lag(item_key) over ()
{% else %}
    row_number() over (partition by user_key, item_key order by {{ latest_first }}) = 1
{% endif %}
