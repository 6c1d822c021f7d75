-- One row per hidden rating in the top quarter of the scale.
-- Inputs: hidden
select user_key, item_key from {{ hidden }} where vote >= 0.75
