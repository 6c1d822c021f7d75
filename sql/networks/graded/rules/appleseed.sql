{% set hints = ["join order as written", "any row order"] %}
{% set passed_on = "0.85e0" %}
-- One row per source and user that its energy reaches, with the sum of what arrived, scaled to a largest size of 1.
-- Only users nearer than the horizon pass energy on. So the rounds run among those, and the rest get their sum at once.
-- Settings: horizon
with recursive nearby as (
    select source, source as user_key, 0 as distance from sources
    union all
    select * from (
        select distinct nearby.source, edges.target as user_key, nearby.distance + 1 as distance
        from edges
        inner join nearby on edges.source = nearby.user_key
        where nearby.distance < {{ horizon - 1 }}
    ) as arrivals
    anti join recurring.nearby using (source, user_key)
),

-- An edge's share is its weight over the total. The 1 is the backward edge, which stands for any edge to the source.
totals as (
    select nearby.source, nearby.user_key, (nearby.distance > 0)::integer + sum(abs(edges.weight)) as total
    from edges
    inner join nearby on edges.source = nearby.user_key
    where edges.target <> nearby.source
    group by nearby.source, nearby.user_key, nearby.distance
),

shares as not materialized (
    select totals.source, totals.user_key, edges.target, edges.weight / totals.total as share
    from edges
    inner join totals on edges.source = totals.user_key
    where edges.target <> totals.source
),

inner_shares as materialized (
    select shares.* from shares semi join nearby on shares.source = nearby.source and shares.target = nearby.user_key
),

-- One row per round and nearby user at whom energy arrives. `is_first` marks the round that fixes the user's hops.
rounds as (
    select source, source as user_key, 0 as round_number, 0 as hops, true as is_first, 1::double as passed from sources
    union all
    select
        arrivals.source,
        arrivals.user_key,
        arrivals.round_number,
        coalesce(earlier.hops, arrivals.hops),
        earlier.hops is null,
        if(arrivals.energy > {{ ZERO }} and coalesce(earlier.hops, arrivals.hops) < {{ horizon }}, {{ passed_on }} * arrivals.energy, 0)
    from (
        select
            rounds.source,
            inner_shares.target as user_key,
            min(rounds.round_number) + 1 as round_number,
            min(rounds.hops) + 1 as hops,
            sum(rounds.passed * inner_shares.share) as energy
        from rounds
        inner join inner_shares on rounds.source = inner_shares.source and rounds.user_key = inner_shares.user_key
        where rounds.passed > 0
        group by rounds.source, inner_shares.target
    ) as arrivals
    left join (select source, user_key, hops from recurring.rounds where is_first) as earlier
        on arrivals.source = earlier.source and arrivals.user_key = earlier.user_key
),

-- The order in which senders began decides a user's hops: first by round, then by their own hops.
senders as (
    select source, user_key, sum(passed) as passed, min(round_number::bigint * {{ horizon }} + hops) as began
    from rounds
    where passed > 0
    group by source, user_key
),

arrived as materialized (
    select
        senders.source,
        edges.target,
        sum(senders.per_weight * edges.weight) as energy,
        (min(senders.began) % {{ horizon }} + 1)::integer as hops
    from edges
    inner join (
        select source, user_key, senders.began, senders.passed / totals.total as per_weight
        from senders
        inner join totals using (source, user_key)
    ) as senders on edges.source = senders.user_key
    where edges.target <> senders.source
    group by senders.source, edges.target
)

select source, arrived.target, arrived.energy / largest.energy as weight, arrived.hops
from arrived
inner join (select source, max(abs(energy)) as energy from arrived group by source) as largest using (source)
