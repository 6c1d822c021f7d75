-- One row: whether a filter without users mostly repeats its items, as one with a row for each user and item would.
-- Inputs: ids
select count(user_id) = 0 and count(*) >= greatest(10, 2 * count(distinct item_id)) as repeats from {{ ids }} as ids
