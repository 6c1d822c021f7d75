-- One row per user and rater who can have a correlation.
-- Ratings that are all equal stay so when one is left out, so under leave-one-out too such pairs can go early.
-- Inputs: sums
-- Settings: fewest, needs_variance
select *
from {{ sums }} as sums
where
    n >= {{ fewest }}
    and (not {{ needs_variance }} or (xx - x * x / n > 1e-14 * xx and yy - y * y / n > 1e-14 * yy))
