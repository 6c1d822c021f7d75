{% set hints = ["join order as written"] %}
-- One row per user and item with an event. Counts add up, and a count of 0 is no event.
-- The time is that of the first event, so that a time split hides only pairs that were new after its cut.
-- Inputs: given, earlier
with keyed as (
    select user_keys.user_key, item_keys.item_key, given.time as rated_at, cast(ceil(given.value) as bigint) as events
    from {{ given }} as given
    inner join _store.user_keys on given.user_id = user_keys.user_id
    inner join _store.item_keys on given.item_id = item_keys.item_id
    where given.value > 0
    union all
    select user_key, item_key, rated_at, events from {{ earlier }} as earlier
)

select user_key, item_key, 1e0 as rating, min(rated_at) as rated_at, cast(sum(events) as bigint) as events
from keyed
group by user_key, item_key
order by user_key, item_key
