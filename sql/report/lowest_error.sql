-- One row, or none with under two methods: the lowest MAE in a segment, among the methods that cover nearly the most.
-- Settings: run_id, segment_bit
with scored as (
    select results.method, results.mae, results.coverage, run_methods.position
    from results
    inner join _store.run_methods on results.run_id = run_methods.run_id and results.method = run_methods.method
    inner join _store.run_segments on results.run_id = run_segments.run_id and results.segment = run_segments.segment
    where results.run_id = {{ run_id }} and run_segments.segment_bit = {{ segment_bit }} and results.mae is not null
),

cutoff as (
    select count(*) as methods, 0.9e0 * max(coverage) as enough from scored
),

wide as (
    select scored.*, cutoff.methods
    from scored
    cross join cutoff
    where scored.coverage >= cutoff.enough and cutoff.methods > 1
),

extent as (
    select count(*) as methods, floor(100 * min(coverage) + {{ ZERO }}) as least_percent from wide
)

select wide.method, wide.mae, wide.coverage, extent.least_percent, extent.methods < wide.methods as leaves_some_out
from wide
cross join extent
order by wide.mae, wide.position
limit 1
