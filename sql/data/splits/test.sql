-- One row per rating: fold 0 holds the test file's, and a loaded rating of the same pair is left out.
select user_key, item_key, rating, 0 as fold from test_ratings
union all
select user_key, item_key, rating, -1 as fold
from _store.ratings
anti join test_ratings using (user_key, item_key)
