-- One row per user with an edge, in either direction.
-- Inputs: edges
select user_key, user_id
from _store.user_keys
where user_key in (select unnest([edges.source_key, edges.target_key]) from {{ edges }} as edges)
