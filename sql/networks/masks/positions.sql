-- One row per source, with its bit.
-- Sources that trust the same hub reach much the same users, so they share a block: a third fewer mask rows.
with degrees as (
    select source_key as user_key, count(*) as degree
    from {{ edges }} as edges
    where weight > 0
    group by source_key
),

hubs as (
    select
        edges.source_key as user_key,
        count(*) as degree,
        -- The busiest trusted user, and its degree, as one sortable number.
        max(case when edges.weight > 0 then degrees.degree * 2147483648 + degrees.user_key end) as hub
    from {{ edges }} as edges
    left join degrees on edges.target_key = degrees.user_key
    where edges.source_key in (select wanted.user_key from {{ sources }} as wanted)
    group by edges.source_key
),

numbered as (
    select user_key, row_number() over (order by coalesce(hub, 0) desc, degree desc, user_key asc) - 1 as place
    from hubs
)

select
    user_key,
    (place // {{ 64 * WORDS }})::integer as block,
    (place // 64 % {{ WORDS }})::integer as word,
    -- Shifting into the sign bit overflows.
    case when place % 64 = 63 then -9223372036854775807 - 1 else 1::bigint << (place % 64)::integer end as source_bit
from numbered
