-- One row per target and other rater, with the target's item taken out of their moments.
-- Inputs: pairs
with gaps as (
    select *, own_rating - x_mean as x_gap, rating - y_mean as y_gap from {{ pairs }} as pairs
)

select
    gaps.* exclude (n, x_mean, y_mean, x_spread, y_spread, covariance, x_floor, y_floor),
    gaps.n - 1 as n,
    gaps.x_mean - x_gap / (gaps.n - 1) as x_mean,
    gaps.y_mean - y_gap / (gaps.n - 1) as y_mean,
    gaps.x_spread - k * x_gap * x_gap as x_spread,
    gaps.y_spread - k * y_gap * y_gap as y_spread,
    gaps.covariance - k * x_gap * y_gap as covariance,
    gaps.x_floor - 1e-12 * own_rating * own_rating as x_floor,
    gaps.y_floor - 1e-12 * rating * rating as y_floor
from gaps
