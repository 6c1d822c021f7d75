-- One row per rating of the item.
select user_key, item_key, rating from _store.ratings where item_key = {{ item }}
