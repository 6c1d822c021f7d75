{% set hints = ["join order as written"] %}
-- One row per target in the batch and source that reaches it. The search runs backwards, because a user's
-- value depends only on the target and on the source's `max`, here `cut`: sources with the same cut share it.
with recursive trust as (
    select source_key, target_key, weight from {{ edges }} where weight > 0
),

-- `strength` is the greatest among the shortest paths. The last edge is left out, so it starts at 1.
distances as (
    select target_key, source_key as user_key, 1 as hops, 1::double as strength
    from trust
    where target_key between {{ first }} and {{ last }}
    union all
    (
        with arrivals as (
            select
                distances.target_key,
                trust.source_key as user_key,
                distances.hops + 1 as hops,
                least(trust.weight, distances.strength) as strength
            from distances
            inner join trust on distances.user_key = trust.target_key
            where distances.hops < {{ settings.horizon }} and trust.source_key <> distances.target_key
        )

        select target_key, user_key, hops, max(strength) as strength
        from arrivals
        anti join recurring.distances using (target_key, user_key)
        group by target_key, user_key, hops
    )
),

-- The edges on shortest paths, each with the highest cut that it passes.
steps as (
    select
        distances.target_key,
        trust.source_key as user_key,
        trust.target_key as successor_key,
        trust.weight,
        least(trust.weight, distances.strength) + {{ ZERO }} as passes
    from distances
    inner join trust on distances.user_key = trust.target_key and distances.hops < {{ settings.horizon }}
    inner join distances as farther
        on distances.target_key = farther.target_key and trust.source_key = farther.user_key
        and distances.hops + 1 = farther.hops
),

-- Each user under each cut that some source needs it for.
needed as (
    select target_key, user_key, strength as cut from distances
    union
    select needed.target_key, steps.successor_key, needed.cut
    from needed
    inner join steps using (target_key, user_key)
    where needed.cut <= steps.passes
),

followed as (
    select steps.*, needed.cut
    from needed
    inner join steps using (target_key, user_key)
    where needed.cut <= steps.passes
),

valued as (
    select needed.target_key, needed.user_key, needed.cut, trust.weight as trust_value
    from needed
    inner join trust on needed.user_key = trust.source_key and needed.target_key = trust.target_key
    union all
    select
        followed.target_key,
        followed.user_key,
        followed.cut,
        sum(followed.weight * valued.trust_value) / sum(followed.weight)
    from valued
    inner join followed
        on valued.target_key = followed.target_key and valued.user_key = followed.successor_key
        and valued.cut = followed.cut
    group by followed.target_key, followed.user_key, followed.cut
)

select
    'tidaltrust' as network,
    distances.user_key as source_key,
    distances.target_key,
    distances.hops,
    valued.trust_value as weight
from distances
inner join valued
    on distances.target_key = valued.target_key and distances.user_key = valued.user_key
    and distances.strength = valued.cut
