-- One row per target. Rounding lets equal predictions tie, in whatever order their sums were taken.
-- Inputs: predictions
select user_key, item_key, round(prediction_0, 9) as score, coalesce(score_1, 0)::bigint as support
from {{ predictions }} as predictions
