-- One row: the mean of the known ratings, and the unit in which the models measure distances from it.
-- Without a known rating, the middle of the scale stands in for the mean.
-- Inputs: known
-- Settings: middle
select
    coalesce(avg(rating), {{ middle | double }}) as mean,
    coalesce(nullif(stddev_pop(rating), 0), 1) as unit
from {{ known }} as known
