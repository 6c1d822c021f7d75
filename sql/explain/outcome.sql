-- One row: the prediction, its value before clamping, and whether the parts add up to that.
-- Inputs: predicted, shares
select
    prediction_0 as prediction,
    score_0 as score,
    user_ratings,
    hidden_rating as own_rating,
    coalesce(parts.base, score_0) as base,
    parts.parts = 0 or coalesce(abs(score_0 - parts.total) <= 1e-7 * (1 + abs(score_0)), false) as adds_up
from {{ predicted }} as predicted
cross join (
    select count(*) as parts, sum(contribution) as total, max(contribution) filter (where rater_key is null) as base
    from {{ shares }} as shares
) as parts
