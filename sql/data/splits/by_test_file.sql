-- One row per rating: fold 0 holds the test file's, and a loaded rating of the same pair is left out.
-- Inputs: test
select user_key, item_key, rating, 0 as closeness, 0 as fold from {{ test }} as test
union all
select user_key, item_key, rating, 0 as closeness, -1 as fold
from _store.ratings
anti join {{ test }} as test using (user_key, item_key)
