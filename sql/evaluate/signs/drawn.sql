-- One row per edge, with a draw from 0 to 1. It is a hash of the seed and the ids, so row order does not matter.
-- Where edges are `mutual`, both directions get the same draw.
-- Inputs: edges
-- Settings: seed, mutual
select
    edges.source_key,
    edges.target_key,
    edges.weight,
    edges.stated_at,
    sign(edges.weight)::integer as sign,
    (md5_number_lower(
        if(
            {{ mutual }} and targets.user_id < sources.user_id,
            concat('{{ seed }}:', targets.user_id, ':', sources.user_id),
            concat('{{ seed }}:', sources.user_id, ':', targets.user_id)
        )
    ) >> 11) / pow(2, 53) as draw
from {{ edges }} as edges
inner join _store.user_keys as sources on edges.source_key = sources.user_key
inner join _store.user_keys as targets on edges.target_key = targets.user_key
