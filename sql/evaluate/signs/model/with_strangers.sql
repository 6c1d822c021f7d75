-- One row per example, with its counts. A few come again as if their source, their target or both had no other edge,
-- so that the model knows what to make of a stranger even where the data has none.
-- Inputs: counts, examples
-- Settings: strangers
with few as (
    select source_key, target_key from {{ examples }} as examples
    qualify row_number() over (order by draw, source_key, target_key) <= least({{ strangers }}, count(*) over () / 20)
),

versions as (
    select source_key, target_key, 1 as knows_source, 1 as knows_target from {{ examples }} as examples
    union all
    select few.source_key, few.target_key, ways.knows_source, ways.knows_target
    from few
    cross join (values (0, 1), (1, 0), (0, 0)) as ways (knows_source, knows_target)
)

select
    source_key,
    target_key,
    columns('^source_(out|in)_') * knows_source,  -- noqa: AL03
    columns('^target_(out|in)_') * knows_target,  -- noqa: AL03
    columns('^(reverse|triangles|common|peers)_') * knows_source * knows_target  -- noqa: AL03
from {{ counts }} as counts
inner join versions using (source_key, target_key)
