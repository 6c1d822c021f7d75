-- One row per distinct pair, with its rating if it has one.
-- Inputs: given
select distinct user_key, item_key, rating as hidden_rating from {{ given }}
