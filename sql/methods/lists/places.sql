-- One row per user who gets a list, numbered for batching. Users who share a block of masks stay together.
-- Inputs: users, positions
select users.user_key, row_number() over (order by positions.block, users.user_key) - 1 as place
from {{ users }} as users
left join {{ positions }} as positions on users.user_key = positions.user_key
