select user_key, item_key, rating, rated_at, 1 as events from _store.ratings
