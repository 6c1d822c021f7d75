-- One row, with the target's weight and a path that fits it: as long as its hops, and with signs that multiply to its
-- sign. A stray is a user on the way who has other hops or another sign in the network. Only a rule that may follow
-- `any_edge` allows strays, and distrust before the last edge. Fewer strays win, then the stronger path, then the ids.
-- Inputs: reach, edges
-- Settings: target, any_edge
with recursive target as (
    select * from {{ reach }} where user_key = {{ target }}
),

walks as (
    select
        reach.user_key,
        0 as hops,
        0 as strays,
        1::double as sign,
        1::double as strength,
        [user_keys.user_id] as path,
        []::double[] as weights
    from {{ reach }} as reach
    inner join _store.user_keys on reach.user_key = user_keys.user_key
    where reach.hops = 0
    union all
    (
        select * from (
            select
                edges.target_key as user_key,
                walks.hops + 1 as hops,
                walks.strays + (
                    reach.hops is distinct from walks.hops + 1 or sign(reach.weight) <> walks.sign * sign(edges.weight)
                )::integer as strays,
                walks.sign * sign(edges.weight) as sign,
                walks.strength * abs(edges.weight) as strength,
                list_append(walks.path, user_keys.user_id) as path,
                list_append(walks.weights, edges.weight) as weights
            from walks
            inner join {{ edges }} as edges on walks.user_key = edges.source_key
            inner join target on walks.hops < target.hops and (edges.target_key = target.user_key) = (walks.hops + 1 = target.hops)
            inner join _store.user_keys on edges.target_key = user_keys.user_key
            left join {{ reach }} as reach on edges.target_key = reach.user_key
            where not list_contains(walks.path, user_keys.user_id) and ({{ any_edge }} or (walks.sign > 0 and walks.strays = 0))
        ) as steps
        qualify row_number() over (partition by user_key, sign order by strays asc, strength desc, path asc) = 1
    )
)

select
    $network as network,
    coalesce(target.verdict, 'not reached') as outcome,
    target.weight,
    if(walks.path is null, null, 'example') as role,
    target.hops,
    walks.path[-2] as via_id,
    walks.weights[-1] as last_edge,
    walks.path,
    walks.weights
from (select 1) as one_row
left join target on true
left join walks on target.user_key = walks.user_key and sign(target.weight) = walks.sign
