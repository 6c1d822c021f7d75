-- One row per user and rank, as served.
-- Inputs: lists, users
-- Settings: columns
select {{ columns | join(", ") }}
from {{ lists }} as lists
inner join {{ users }} as users using (user_key)
order by user_id, rank
