-- One row: the kinds of pair that were given.
-- Inputs: given
select
    count(*) filter (where rating is null) as unrated,
    count(rating) as rated,
    count(*) filter (where user_key < 0 or item_key < 0) as unseen
from {{ given }}
