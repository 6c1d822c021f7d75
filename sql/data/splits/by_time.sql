-- One row per rating: fold 0 hides those at or after the cut. A missing time is oldest.
-- Inputs: ratings
-- Settings: cut
select
    user_key,
    item_key,
    rating,
    -epoch_us(rated_at) as closeness,
    if(rated_at >= timestamp '{{ cut.isoformat(" ") }}', 0, -1) as fold
from {{ ratings }} as ratings
