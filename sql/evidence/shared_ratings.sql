-- One row per rating that a rater of the targets' items gave to one of the users' own items.
-- Inputs: known, own, ratings_of_items
select user_key, item_key, rating
from {{ known }} as known
where
    user_key in (select ratings_of_items.user_key from {{ ratings_of_items }} as ratings_of_items)
    and item_key in (select own.item_key from {{ own }} as own)
