-- One row: whom the lists serve, and what they rest on.
-- Inputs: users, lists
select
    (select count(*) from {{ users }} as users) as users,
    count(*) filter (where rank = 1) as listed,
    count(*) as rows,
    arg_min(item_id, rank) as first_item,
    (select count(*) from _store.ratings semi join {{ users }} as users using (user_key)) as ratings
from {{ lists }}
