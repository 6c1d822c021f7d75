-- One row per known rating, with its count and its time.
-- Inputs: known
select known.user_key, known.item_key, known.rating, stored.events, stored.rated_at
from {{ known }} as known
left join _store.ratings as stored on known.user_key = stored.user_key and known.item_key = stored.item_key
order by known.user_key
