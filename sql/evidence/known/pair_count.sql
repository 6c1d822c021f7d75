-- One row: the number of ordered pairs of users who rated the same item.
-- Inputs: known
select coalesce(sum(raters * (raters - 1)), 0)::bigint as pairs
from (select count(*) as raters from {{ known }} as known group by item_key) as items
