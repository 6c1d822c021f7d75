{% set hints = ["join order as written"] %}
-- One row per pair whose target has peers of the source: other users with an edge to it, who share another target
-- with the source. The sums say how like the source those who trust the target are, and those who distrust it.
-- A user is only seen through the `most` edges of each sign that it gets, which bounds the work for each edge.
-- Inputs: pairs, edges
-- Settings: most
with sampled as (
    select source_key, target_key, sign, row_number() over (partition by target_key, sign order by draw, source_key) as place
    from {{ edges }} as edges
    qualify place <= {{ most }} + 1
),

stated as (
    select source_key, count(*) as edges from {{ edges }} as edges group by source_key
),

-- A pair's own edge gives up its place in the sample, and is taken out of what the two share.
candidates as (
    select
        pairs.source_key,
        pairs.target_key,
        sampled.source_key as peer_key,
        sampled.sign,
        (own.sign is not null)::integer as own_edges,
        if(sampled.place <= {{ most }}, coalesce(own.sign, 0), 0) as own_sign
    from {{ pairs }} as pairs
    left join {{ edges }} as own on pairs.source_key = own.source_key and pairs.target_key = own.target_key
    left join sampled as seat on pairs.source_key = seat.source_key and pairs.target_key = seat.target_key
    inner join sampled on pairs.target_key = sampled.target_key and pairs.source_key <> sampled.source_key
    where sampled.place <= {{ most }} or seat.sign = sampled.sign
),

overlaps_of_two as (
    select
        edges.source_key,
        sampled.source_key as peer_key,
        count(*)::integer as shared,
        sum((edges.sign <> sampled.sign)::integer)::integer as opposed,
        sum((edges.sign + sampled.sign = -2)::integer)::integer as both_distrust
    from {{ edges }} as edges
    semi join {{ pairs }} as pairs on edges.source_key = pairs.source_key
    inner join sampled on edges.target_key = sampled.target_key and sampled.place <= {{ most }}
    group by edges.source_key, sampled.source_key
),

peers as (
    select
        candidates.source_key,
        candidates.target_key,
        candidates.sign,
        two.shared - abs(candidates.own_sign) as shared_targets,
        (two.opposed - (candidates.own_sign = -candidates.sign)::integer) / (shared_targets + 3) as opposition,
        (two.both_distrust - (candidates.own_sign + candidates.sign = -2)::integer) / (shared_targets + 3) as alliance,
        greatest(shared_targets / (shared_targets + 3) - 2 * opposition, 0) as agreement,
        shared_targets / sqrt((of_source.edges - candidates.own_edges + 1) * of_peer.edges) as likeness,
        10 * likeness * likeness as closeness
    from candidates
    inner join overlaps_of_two as two on candidates.source_key = two.source_key and candidates.peer_key = two.peer_key
    inner join stated as of_source on candidates.source_key = of_source.source_key
    inner join stated as of_peer on candidates.peer_key = of_peer.source_key
)

select
    source_key,
    target_key,
    {% for kind, sign in [("trust", 1), ("distrust", -1)] %}
    {% for measure in ["likeness", "closeness", "agreement", "opposition", "alliance"] %}
    sum(if(sign = {{ sign }}, {{ measure }}, 0)) as peers_{{ kind }}_{{ measure }},
    {% endfor %}
    sum((sign = {{ sign }})::integer)::integer as peers_{{ kind }}_users{{ "," if not loop.last }}
    {% endfor %}
from peers
where shared_targets > 0
group by source_key, target_key
