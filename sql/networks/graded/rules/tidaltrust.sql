{% set hints = ["join order as written", "any row order"] %}
-- One row per source and user that it reaches along trust edges, with Golbeck's TidalTrust value.
-- Settings: horizon
with recursive trust as not materialized (
    select source, target, weight from edges where weight > 0
),

-- The users through whom a path may lead. A path is as strong as its weakest edge, and `strength` is the greatest
-- among the shortest paths to the user.
relays as (
    select source, source as user_key, 0 as hops, 1::double as strength from sources
    union all
    select * from (
        select
            relays.source,
            trust.target as user_key,
            relays.hops + 1 as hops,
            max(least(relays.strength, trust.weight)) as strength
        from trust
        inner join relays on trust.source = relays.user_key
        where relays.hops < {{ horizon - 1 }}
        group by relays.source, trust.target, relays.hops
    ) as arrivals
    anti join recurring.relays using (source, user_key)
),

-- Every edge out of a relay, as the last edge of a path from the source.
last_edges as not materialized (
    select relays.source, relays.user_key, trust.target, relays.hops + 1 as hops, relays.strength, trust.weight
    from trust
    inner join relays on trust.source = relays.user_key
),

-- Each pair at its shortest distance. Only edges that reach `cutoff`, Golbeck's max, lead to a last edge that counts.
pairs as (
    select * from (
        select
            source,
            target,
            hops,
            max(strength) - {{ ZERO }} as cutoff,
            min(weight) as lowest,
            max(weight) as highest
        from last_edges
        group by source, target, hops
    ) as arrivals
    anti join relays
        on arrivals.source = relays.source and arrivals.target = relays.user_key
        and arrivals.hops > relays.hops
),

-- The edges of the shortest paths to the relays, each with the strength of the best path that ends in it.
steps as (
    select
        last_edges.source,
        last_edges.user_key,
        last_edges.target as successor_key,
        last_edges.weight,
        least(last_edges.strength, last_edges.weight) as strength
    from last_edges
    semi join relays
        on last_edges.source = relays.source and last_edges.target = relays.user_key
        and last_edges.hops = relays.hops
    where last_edges.hops < {{ horizon }}
),

-- Values flow back from the target: a user takes the mean of its successors' values, weighted by its edges to them.
-- Where a pair's last edges all agree, every such mean is their weight, so only the other pairs need this.
flows as (
    select source, target, hops, cutoff, user_key, weight as trust_value
    from last_edges
    inner join (select * from pairs where lowest < highest) as mixed using (source, target, hops)
    where strength >= cutoff
    union all
    select
        flows.source,
        flows.target,
        flows.hops,
        flows.cutoff,
        steps.user_key,
        sum(steps.weight * flows.trust_value) / sum(steps.weight)
    from flows
    inner join steps on flows.source = steps.source and flows.user_key = steps.successor_key
    where steps.strength >= flows.cutoff
    group by flows.source, flows.target, flows.hops, flows.cutoff, steps.user_key
)

select source, target, lowest as weight, hops from pairs where lowest = highest
union all
select source, target, trust_value, hops from flows where user_key = source
