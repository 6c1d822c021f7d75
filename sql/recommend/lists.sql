-- One row per user and rank, as served.
-- Inputs: lists
-- Settings: columns
select {{ columns | join(", ") }}
from {{ lists }} as lists
inner join _store.user_keys using (user_key)
order by user_id, rank
