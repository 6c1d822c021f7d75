-- One row per given pair. An id that was never loaded gets the key -1, which has no edges.
-- Inputs: ids
with keyed as (
    select
        ids.position,
        ids.source_id,
        ids.target_id,
        coalesce(sources.user_key, -1) as source_key,
        coalesce(targets.user_key, -1) as target_key
    from {{ ids }} as ids
    left join _store.user_keys as sources on ids.source_id = sources.user_id
    left join _store.user_keys as targets on ids.target_id = targets.user_id
)

select keyed.*, edges.weight
from keyed
left join _store.edges on keyed.source_key = edges.source_key and keyed.target_key = edges.target_key
