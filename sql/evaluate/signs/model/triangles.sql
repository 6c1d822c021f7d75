{% set hints = ["join order as written"] %}
{% set kinds = [("out", "trust", 1), ("out", "distrust", -1), ("in", "trust", 1), ("in", "distrust", -1)] %}
-- One row per pair with a neighbour in common, and the 16 kinds of triangle that they form: the first half of a
-- name is the source's edge with the neighbour, and the second half the target's.
-- Inputs: pairs, ties
with sizes as (
    select user_key, count(*) as ties from {{ ties }} as ties group by user_key
),

-- Starting from the end with fewer neighbours keeps a celebrity cheap.
walks as (
    select
        pairs.source_key,
        pairs.target_key,
        sources.ties <= targets.ties as from_source,
        if(from_source, pairs.source_key, pairs.target_key) as near_key,
        if(from_source, pairs.target_key, pairs.source_key) as far_key
    from {{ pairs }} as pairs
    inner join sizes as sources on pairs.source_key = sources.user_key
    inner join sizes as targets on pairs.target_key = targets.user_key
),

shapes as (
    select
        walks.source_key,
        walks.target_key,
        if(walks.from_source, near.out_sign, far.out_sign) as source_out,
        if(walks.from_source, near.in_sign, far.in_sign) as source_in,
        if(walks.from_source, far.out_sign, near.out_sign) as target_out,
        if(walks.from_source, far.in_sign, near.in_sign) as target_in,
        count(*)::integer as neighbours
    from {{ ties }} as near
    inner join walks on near.user_key = walks.near_key
    inner join {{ ties }} as far on walks.far_key = far.user_key and near.other_key = far.other_key
    group by all
)

select
    source_key,
    target_key,
    {% for way, kind, sign in kinds %}
    {% for other_way, other_kind, other_sign in kinds %}
    sum(if(source_{{ way }} = {{ sign }} and target_{{ other_way }} = {{ other_sign }}, neighbours, 0))::integer
        as triangles_{{ way }}_{{ kind }}_{{ other_way }}_{{ other_kind }},
    {% endfor %}
    {% endfor %}
    sum(neighbours)::integer as common_neighbours
from shapes
group by source_key, target_key
