-- One row: the formula's value before clamping.
-- Inputs: scores
select user_key, item_key, score_0, user_ratings, hidden_rating from {{ scores }} as scores
