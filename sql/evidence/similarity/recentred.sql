-- One row per row, with its moments taken about each user's overall mean.
-- Inputs: moments
-- Settings: rater_mean
with shifts as (
    select *, x_mean - user_mean as x_shift, y_mean - {{ rater_mean }} as y_shift from {{ moments }} as moments
)

select
    shifts.* exclude (x_spread, y_spread, covariance),
    shifts.x_spread + n * x_shift * x_shift as x_spread,
    shifts.y_spread + n * y_shift * y_shift as y_spread,
    shifts.covariance + n * x_shift * y_shift as covariance
from shifts
