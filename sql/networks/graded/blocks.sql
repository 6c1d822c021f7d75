-- One row per source. Neighbouring keys share a block, which holds about 64 paths of one or two edges.
-- So blocks are about equally hard, however the edges are spread over the users.
-- Inputs: edges, sources
with degrees as (
    select source_key as user_key, count(*) as degree from {{ edges }} as edges group by source_key
),

costs as (
    select sources.user_key, sum(1 + coalesce(degrees.degree, 0))::bigint as paths
    from {{ sources }} as sources
    left join {{ edges }} as edges on sources.user_key = edges.source_key
    left join degrees on edges.target_key = degrees.user_key
    group by sources.user_key
)

select user_key, (sum(paths) over (order by user_key) - paths)::bigint // 64 as block from costs
