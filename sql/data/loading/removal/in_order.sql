-- One row per rating, in the order in which they are stored.
-- Inputs: ratings
select * from {{ ratings }} as ratings
order by user_key, item_key
