-- One row per rating to predict. A WHERE clause here limits the work too.
select user_key, item_key, rating as hidden_rating from _store.ratings
