-- One row per shuffled edge, after some that collide, the movers, have each swapped targets with a partner.
-- The other edges are shared out among the movers at random. A mover takes the first that leaves both on a free pair.
-- Failing that, it takes one that frees only itself, and the partner tries in the next round.
-- Inputs: edges, fixed
-- Settings: movers, seed
with placed as (
    select
        edge,
        source_key,
        target_key,
        row_number() over (order by collides desc, md5_number_lower(concat('{{ seed }}:swap:', edge)), edge) - 1 as place
    from {{ edges }}
),

taken as (
    select source_key, target_key from {{ edges }} where not collides
    union all
    select source_key, target_key from {{ fixed }} as fixed
),

swaps as (
    select
        movers.edge as mover,
        partners.edge as partner,
        movers.target_key as mover_target,
        partners.target_key as partner_target
    from placed as partners
    inner join placed as movers on partners.place % {{ movers }} = movers.place
    anti join taken as by_mover on movers.source_key = by_mover.source_key and partners.target_key = by_mover.target_key
    left join taken as by_partner
        on partners.source_key = by_partner.source_key and movers.target_key = by_partner.target_key
    where movers.source_key <> partners.target_key
    qualify row_number() over (
        partition by movers.edge
        order by by_partner.source_key is not null or partners.source_key = movers.target_key, partners.place
    ) = 1
),

moves as (
    select mover as edge, partner_target as target_key from swaps
    union all
    select partner as edge, mover_target as target_key from swaps
)

select edges.* exclude (collides) replace (coalesce(moves.target_key, edges.target_key) as target_key)
from {{ edges }} as edges
left join moves on edges.edge = moves.edge
