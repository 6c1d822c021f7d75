-- One row per edge, as a rating of its target. Any trust is a like, and any distrust a dislike.
-- Inputs: edges
select
    source_key as user_key,
    target_key as item_key,
    sign(weight)::double as rating,
    null::bigint as events,
    stated_at as rated_at
from {{ edges }} as edges
order by source_key
