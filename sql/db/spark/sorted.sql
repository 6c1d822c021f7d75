-- One row per row, sorted across partitions. `_id` has its partition above bit 33, and its place there below.
-- Inputs: rows
select *, monotonically_increasing_id() as _id
from ({{ rows }}) as in_order
