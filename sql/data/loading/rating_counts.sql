{% set hints = ["dense group keys"] %}
-- One row: the counts of the stored ratings.
select
    count(*) as ratings,
    (select count(*) from (select user_key from _store.ratings group by user_key) as raters) as users,
    (select count(*) from (select item_key from _store.ratings group by item_key) as rated) as items,
    cast(sum(events) as bigint) as events
from _store.ratings
