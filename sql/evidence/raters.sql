-- One row per known rating, with its distance from the rater's mean.
select
    known.item_key,
    known.user_key as rater_key,
    known.rating,
    known.rating - user_totals.total / user_totals.ratings as deviation
from {{ known }} as known
inner join user_totals on known.user_key = user_totals.user_key
{% if sorted %}
-- An item's pairs then come together, and their sums stay in the cache.
order by known.item_key
{% endif %}
