-- One row: a bound on one user's total error in two runs. Nobody has a million times the mean error.
-- Settings: run_a, run_b
select max(mae * least(predicted, 1000000)) as total
from results
where run_id in ({{ run_a }}, {{ run_b }})
