{% set hints = ["join order as written"] %}
-- One row per rating, repeats included, with keys for ids.
select
    user_keys.user_key,
    item_keys.item_key,
    given.value as rating,
{% if timed %}
    given.time as rated_at,
{% endif %}
    given.position
from given_ratings as given
inner join _store.user_keys on given.user_id = user_keys.user_id
inner join _store.item_keys on given.item_id = item_keys.item_id
{% if append %}
union all
select user_key, item_key, rating, rated_at, -1 as position from kept_ratings
{% endif %}
order by user_key, item_key
