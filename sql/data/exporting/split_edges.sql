-- One row per edge that a split knows.
-- Inputs: edges
select sources.user_id as source_id, targets.user_id as target_id, known.weight
from {{ edges }} as known
inner join _store.user_keys as sources on known.source_key = sources.user_key
inner join _store.user_keys as targets on known.target_key = targets.user_key
order by source_id, target_id
