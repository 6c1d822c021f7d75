-- One row for a shortest path to the target, and one for each user whose distrust made the network drop it.
-- Paths are walked back from the target, a level at a time. Of equally short ones, the stronger edge wins, then the id.
-- Inputs: reach, edges
-- Settings: target, doubts_within
with recursive target as (
    select * from {{ reach }} where user_key = {{ target }}
),

last_edges as (
    select
        if(edges.weight < 0 and target.weight is null, 'conflict', 'shortest path') as role,
        reach.user_key,
        reach.hops,
        edges.weight as last_edge
    from {{ edges }} as edges
    inner join {{ reach }} as reach on edges.source_key = reach.user_key and reach.expanded
    cross join target
    where
        edges.target_key = {{ target }}
        and case
            when edges.weight > 0 then reach.hops = target.hops - 1
            when target.verdict = 'doubted' then target.weight is null and reach.hops < {{ doubts_within }}
            else target.verdict in ('distrusted', 'conflicted') and reach.hops = target.hops - 1
        end
),

ends as (
    select last_edges.*, user_keys.user_id as via_id
    from last_edges
    inner join _store.user_keys on last_edges.user_key = user_keys.user_key
    qualify role = 'conflict' or row_number() over (partition by role order by abs(last_edge) desc, via_id asc) = 1
),

walks as (
    select role, via_id, last_edge, user_key, hops, [via_id, $target_id] as path, [last_edge] as weights from ends
    union all
    (
        select
            walks.role,
            walks.via_id,
            walks.last_edge,
            reach.user_key,
            reach.hops,
            list_prepend(user_keys.user_id, walks.path),
            list_prepend(edges.weight, walks.weights)
        from walks
        inner join {{ edges }} as edges on walks.user_key = edges.target_key and edges.weight > 0
        inner join {{ reach }} as reach
            on edges.source_key = reach.user_key and reach.expanded and reach.hops = walks.hops - 1
        inner join _store.user_keys on reach.user_key = user_keys.user_key
        qualify row_number() over (partition by walks.role, walks.via_id order by edges.weight desc, user_keys.user_id asc) = 1
    )
)

select
    $network as network,
    case
        when target.hops is null then 'not reached'
        when target.weight is null then 'dropped'
        when target.verdict = 'distrusted' then 'distrusted'
        else 'trusted'
    end as outcome,
    target.weight,
    walks.role,
    (len(walks.path) - 1)::integer as hops,
    walks.via_id,
    walks.last_edge,
    walks.path,
    walks.weights
from (select 1) as one_row
left join target on true
left join walks on walks.hops = 0
order by walks.role desc, hops asc, walks.via_id asc
