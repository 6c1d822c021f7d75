-- One row per pair of a test file of events. However often it happened, it counts as a rating of 1.
-- Inputs: ratings
select user_key, item_key, 1e0 as rating from {{ ratings }} as ratings
