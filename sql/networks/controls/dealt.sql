-- One row per edge, with the target of a random edge in place of its own. So every user keeps both degrees.
-- Edges are numbered by their ids, so that the order of loading does not matter.
-- Inputs: edges
-- Settings: seed
with numbered as (
    select edges.*, row_number() over (order by sources.user_id, targets.user_id) as edge
    from {{ edges }} as edges
    inner join _store.user_keys as sources on edges.source_key = sources.user_key
    inner join _store.user_keys as targets on edges.target_key = targets.user_key
),

drawn as (
    select target_key, row_number() over (order by md5_number_lower(concat('{{ seed }}:deal:', edge)), edge) as edge
    from numbered
)

select numbered.* replace (drawn.target_key as target_key)
from numbered
inner join drawn on numbered.edge = drawn.edge
