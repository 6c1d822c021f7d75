-- One row per edge of one table that is to be removed. An id that was never loaded has no key.
-- Inputs: given
-- Settings: symmetric
select sources.user_key as source_key, targets.user_key as target_key, {{ symmetric }} as is_symmetric
from (select distinct source_id, target_id from {{ given }} as given) as pairs
left join _store.user_keys as sources on pairs.source_id = sources.user_id
left join _store.user_keys as targets on pairs.target_id = targets.user_id
