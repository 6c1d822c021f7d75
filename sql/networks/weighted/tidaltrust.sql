{% set hints = ["join order as written", "any row order"] %}
-- One row per source and user that it reaches along trust edges, with Golbeck's TidalTrust value.
-- Inputs: edges, sources
-- Settings: settings
with recursive trust as not materialized (
    select source_key, target_key, weight from {{ edges }} as edges where weight > 0
),

-- The users through whom a path may lead. A path is as strong as its weakest edge, and `strength` is the greatest
-- among the shortest paths to the user.
relays as (
    select user_key as source_key, user_key, 0 as hops, 1::double as strength from {{ sources }} as sources
    union all
    select * from (
        select
            relays.source_key,
            trust.target_key as user_key,
            relays.hops + 1 as hops,
            max(least(relays.strength, trust.weight)) as strength
        from trust
        inner join relays on trust.source_key = relays.user_key
        where relays.hops < {{ settings.horizon - 1 }}
        group by relays.source_key, trust.target_key, relays.hops
    ) as arrivals
    anti join recurring.relays using (source_key, user_key)
),

-- Every edge out of a relay, as the last edge of a path from the source.
last_edges as not materialized (
    select relays.source_key, relays.user_key, trust.target_key, relays.hops + 1 as hops, relays.strength, trust.weight
    from trust
    inner join relays on trust.source_key = relays.user_key
),

-- Each pair at its shortest distance. Only edges that reach `cutoff`, Golbeck's max, lead to a last edge that counts.
pairs as (
    select * from (
        select
            source_key,
            target_key,
            hops,
            max(strength) - {{ ZERO }} as cutoff,
            min(weight) as lowest,
            max(weight) as highest
        from last_edges
        group by source_key, target_key, hops
    ) as arrivals
    anti join relays
        on arrivals.source_key = relays.source_key and arrivals.target_key = relays.user_key
        and arrivals.hops > relays.hops
),

-- The edges of the shortest paths to the relays, each with the strength of the best path that ends in it.
steps as (
    select
        last_edges.source_key,
        last_edges.user_key,
        last_edges.target_key as successor_key,
        last_edges.weight,
        least(last_edges.strength, last_edges.weight) as strength
    from last_edges
    semi join relays
        on last_edges.source_key = relays.source_key and last_edges.target_key = relays.user_key
        and last_edges.hops = relays.hops
    where last_edges.hops < {{ settings.horizon }}
),

-- Values flow back from the target: a user takes the mean of its successors' values, weighted by its edges to them.
-- Where a pair's last edges all agree, every such mean is their weight, so only the other pairs need this.
flows as (
    select source_key, target_key, hops, cutoff, user_key, weight as trust_value
    from last_edges
    inner join (select * from pairs where lowest < highest) as mixed using (source_key, target_key, hops)
    where strength >= cutoff
    union all
    select
        flows.source_key,
        flows.target_key,
        flows.hops,
        flows.cutoff,
        steps.user_key,
        sum(steps.weight * flows.trust_value) / sum(steps.weight)
    from flows
    inner join steps on flows.source_key = steps.source_key and flows.user_key = steps.successor_key
    where steps.strength >= flows.cutoff
    group by flows.source_key, flows.target_key, flows.hops, flows.cutoff, steps.user_key
)

select source_key, target_key, lowest as weight, hops from pairs where lowest = highest
union all
select source_key, target_key, trust_value, hops from flows where user_key = source_key
