-- One row per item with known ratings.
-- Inputs: known
select item_key, count(*) as ratings, sum(rating) as total from {{ known }} as known group by item_key
