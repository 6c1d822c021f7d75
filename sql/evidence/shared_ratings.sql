-- One row per rating that a rater of the targets' items gave to one of the users' own items.
-- Inputs: known, own, met
select user_key, item_key, rating
from {{ known }} as known
where
    user_key in (select met.user_key from {{ met }} as met)
    and item_key in (select own.item_key from {{ own }} as own)
