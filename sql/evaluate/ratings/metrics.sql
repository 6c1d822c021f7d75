-- One row per method and segment of a run. The folds are pooled, and their spread stands beside.
-- Inputs: totals, user_means, filled
-- Settings: run_id
with cells as (
    select methods.run_id, methods.method, methods.position, segments.segment, segments.segment_bit
    from _store.run_methods as methods
    inner join _store.run_segments as segments on methods.run_id = segments.run_id
    where methods.run_id = {{ run_id }}
),

folds as (
    select
        position,
        segment_bit,
        sum(ratings) as ratings,
        sum(predicted[position]) as predicted,
        sum(error[position]) as error,
        sum(absolute[position]) as absolute,
        sum(squared[position]) as squared
    from {{ totals }} as totals
    inner join cells on totals.segments & cells.segment_bit <> 0
    group by position, segment_bit, fold
),

pooled as (
    select
        position,
        segment_bit,
        sum(ratings) as ratings,
        sum(predicted) as predicted,
        sum(absolute) / sum(predicted) as mae,
        sqrt(sum(squared) / sum(predicted)) as rmse,
        sum(error) / sum(predicted) as bias,
        stddev_samp(absolute / predicted) as mae_spread,
        stddev_samp(sqrt(squared / predicted)) as rmse_spread,
        stddev_samp(predicted / ratings) as coverage_spread
    from folds
    group by position, segment_bit
),

by_user as (
    select position, segment_bit, sum(users) as users, sum(maes[position]) as maes, sum(users_predicted[position]) as served
    from {{ user_means }} as user_means
    inner join cells on user_means.segments & cells.segment_bit <> 0
    group by position, segment_bit
),

stood_in as (
    select position, segment_bit, sum(counts.filled[position]) as filled
    from {{ filled }} as counts
    inner join cells on counts.segments & cells.segment_bit <> 0
    group by position, segment_bit
)

select
    run_id,
    method,
    segment,
    coalesce(ratings, 0) as ratings,
    coalesce(predicted, 0) as predicted,
    pooled.predicted / pooled.ratings as coverage,
    mae,
    rmse,
    bias,
    maes / served as maue,
    coalesce(users, 0) as users,
    served / by_user.users as user_coverage,
    filled / pooled.ratings as filled,
    mae_spread,
    rmse_spread,
    coverage_spread
from cells
left join pooled using (position, segment_bit)
left join by_user using (position, segment_bit)
left join stood_in using (position, segment_bit)
order by segment_bit, position
