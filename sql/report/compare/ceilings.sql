-- One row: powers of two above one user's or item's total error in two runs. None has a million times the mean.
-- Settings: run_a, run_b
select
    power(2, ceil(log2(coalesce(nullif(max(mae * least(predicted, 1000000)), 0), 1)))) as of_errors,
    power(2, ceil(log2(coalesce(nullif(max(rmse * rmse * least(predicted, 1000000)), 0), 1)))) as of_squares
from results
where run_id in ({{ run_a }}, {{ run_b }})
