-- One row per user and rater who can have a correlation. Ratings that do not vary do not do so without one, either.
-- Inputs: sums
-- Settings: fewest, needs_variance
select *
from {{ sums }} as sums
where
    n >= {{ fewest }}
    and (not {{ needs_variance }} or (xx - x * x / n > 1e-14 * xx and yy - y * y / n > 1e-14 * yy))
