-- One row per source, with its bit. Sources that reach much the same users share a block, which makes fewer mask rows.
-- Inputs: edges, sources
with degrees as (
    select source_key as user_key, count(*) as degree
    from {{ edges }} as edges
    group by source_key
),

-- A source's hub is the user with the most edges among those whom it trusts.
hubs as (
    select
        edges.source_key as user_key,
        count(*) as degree,
        -- The hub's degree and key, as one sortable number.
        coalesce(max(case when edges.weight > 0 then degrees.degree * 2147483648 + degrees.user_key end), 0) as hub
    from {{ edges }} as edges
    left join degrees on edges.target_key = degrees.user_key
    where edges.source_key in (select wanted.user_key from {{ sources }} as wanted)
    group by edges.source_key
),

-- Sizes are orders of magnitude. The largest hubs come first, so that a batch is seldom heavier than the one before.
-- Busy sources reach far more users than their hub does, so they stay among themselves.
classes as (
    select
        user_key,
        hub,
        floor(log(1 + hub // 2147483648))::tinyint as hub_size,
        floor(log(degree))::tinyint as own_size
    from hubs
),

numbered as (
    select
        user_key,
        row_number() over (order by hub_size desc, own_size desc, hub desc, user_key asc) - 1 as place
    from classes
)

select
    user_key,
    (place // {{ 64 * WORDS }})::integer as block,
    (place // 64 % {{ WORDS }})::integer as word,
    -- Shifting into the sign bit overflows.
    case when place % 64 = 63 then -9223372036854775807 - 1 else 1::bigint << (place % 64)::integer end as source_bit
from numbered
