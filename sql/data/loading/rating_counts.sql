-- One row: the counts of the stored ratings.
select
    count(*) as ratings,
    count(distinct user_key) as users,
    count(distinct item_key) as items,
    cast(sum(events) as bigint) as events
from _store.ratings
