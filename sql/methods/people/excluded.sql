-- One row per user and account that its list may not hold: itself, and whoever blocks it. The widely distrusted are
-- in nobody's list. Those whom the user follows or blocks are its known ratings, which no list holds.
-- Inputs: edges, distrusted
select user_key, user_key as item_key from _store.user_keys
union all
select target_key as user_key, source_key as item_key from {{ edges }} as edges where weight < 0
union all
select null as user_key, user_key as item_key from {{ distrusted }} as distrusted
order by user_key
