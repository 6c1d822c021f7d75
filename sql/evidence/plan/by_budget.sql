-- One row per user with targets, and its batch. Users who share a mask word stay together.
-- Inputs: costs
-- Settings: budget
select *, (sum(cost) over (partition by by_edges order by word, user_key) // {{ budget }})::bigint as batch
from {{ costs }} as costs
