-- One row per shuffled edge. It collides if it is a self-edge, or repeats an earlier edge or a fixed one.
-- Inputs: edges, fixed
select
    edges.*,
    edges.source_key = edges.target_key
    or fixed.source_key is not null
    or edges.edge > min(edges.edge) over (partition by edges.source_key, edges.target_key) as collides
from {{ edges }} as edges
left join {{ fixed }} as fixed on edges.source_key = fixed.source_key and edges.target_key = fixed.target_key
