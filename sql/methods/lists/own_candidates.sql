-- One row per user of the batch and candidate: its own, and those that are for everybody.
-- Inputs: candidates, users
select user_key, item_key from {{ candidates }} semi join {{ users }} using (user_key)
union
select users.user_key, candidates.item_key
from {{ candidates }} as candidates
cross join {{ users }} as users
where candidates.user_key is null
