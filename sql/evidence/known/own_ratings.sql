-- One row per known rating of some users, with its distance from the user's mean.
-- Inputs: known, users, totals
select own.user_key, own.item_key, own.rating as own_rating, own.rating - totals.total / totals.ratings as own_deviation
from (
    select * from {{ known }} as known where user_key in (select users.user_key from {{ users }} as users)
) as own
inner join {{ totals }} as totals on own.user_key = totals.user_key
