-- One row per row, with Pearson's correlation where that is positive, and else 0.
-- Inputs: moments
select
    *,
    case
        when covariance > noise
            and x_spread > x_floor
            and y_spread > y_floor
            and covariance * covariance > {{ ZERO }} * {{ ZERO }} * x_spread * y_spread
            then covariance / sqrt(x_spread * y_spread)
        else 0e0
    end as similarity
from {{ moments }} as moments
