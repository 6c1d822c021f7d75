-- One row per row of sorted.sql, with its `_number` from 1: the sizes of the partitions before it, and its place.
-- Inputs: sorted
with sizes as (
    select shiftright(_id, 33) as part, count(*) as size from {{ sorted }} group by part
),

starts as (
    select sizes.part, coalesce(sum(earlier.size), 0) as start
    from sizes
    left join sizes as earlier on sizes.part > earlier.part
    group by sizes.part
)

select /*+ broadcast(starts) */
    sorted.*,
    starts.start + (sorted._id & 8589934591) + 1 as _number
from {{ sorted }} as sorted
inner join starts on shiftright(sorted._id, 33) = starts.part
