-- One row per user and neighbour, with the sums of squares and products taken about the means of the common items.
-- `noise` bounds the rounding that the subtractions leave, and a spread below its floor counts as no variance.
-- Inputs: sums
select
    user_key,
    rater_key,
    n,
    n / (n - 1) as k,
    x / n as x_mean,
    y / n as y_mean,
    xx - x * x / n as x_spread,
    yy - y * y / n as y_spread,
    xy - x * y / n as covariance,
    1e-14 * (xx + yy) as noise,
    1e-14 * (xx + yy) + 1e-12 * xx as x_floor,
    1e-14 * (xx + yy) + 1e-12 * yy as y_floor
from {{ sums }} as sums
