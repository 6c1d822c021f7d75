-- One row per user with a follower, and how many they have.
-- Inputs: edges
select target_key as item_key, count(*) as score from {{ edges }} as edges where weight > 0 group by target_key
