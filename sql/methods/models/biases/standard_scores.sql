-- One row per known rating, as a standard score. This makes every model independent of the scale.
-- Inputs: known, moments
select
    known.user_key,
    known.item_key,
    (known.rating - moments.mean) / moments.unit as score
from {{ known }} as known
cross join {{ moments }} as moments
