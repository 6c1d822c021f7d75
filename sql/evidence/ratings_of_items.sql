-- One row per known rating of the targets' items.
-- Inputs: known, targets
select user_key, item_key, rating
from {{ known }} as known
where item_key in (select targets.item_key from {{ targets }} as targets)
