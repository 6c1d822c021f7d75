-- One row per row of the source, in its order, with a `remark` on any that is not simply good.
-- Inputs: checked
select
    cast(case
        when skipped_as is not null then skipped_as
        when problem is not null then 'bad'
        when is_misprint then 'misprint'
    end as enum ('misprint', 'blank', 'comment', 'bad')) as remark,
    *
from {{ checked }} as checked
