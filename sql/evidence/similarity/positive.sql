-- One row per user and neighbour with a positive correlation.
-- Inputs: correlated
select user_key, rater_key, similarity from {{ correlated }} as correlated where similarity > 0
