-- One row: whether two sums fit into the 53 bits of a double. They do if every rating is a whole or half number that
-- is not negative, and no user's squares can add up to 2^23.
-- Inputs: known, totals
select
    bool_and(rating >= 0 and 2 * rating = floor(2 * rating))
    and greatest(max(rating * rating), 1) * (select max(totals.ratings) from {{ totals }} as totals) < 8388608 as can_pack
from {{ known }} as known
