-- One row per known rating, with its distance from the rater's mean.
-- Inputs: known, user_totals
select
    known.item_key,
    known.user_key as rater_key,
    known.rating,
    known.rating - totals.total / totals.ratings as deviation
from {{ known }} as known
inner join {{ user_totals }} as totals on known.user_key = totals.user_key
