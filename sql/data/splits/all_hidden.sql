-- One row per rating that some fold hides.
select user_key, item_key, rating, fold from assigned_ratings where fold >= 0
