-- One row per statement after a load. A new one without a time replaces those of earlier loads about its pair.
-- Inputs: earlier, added
with undated as (
    select list, source_key, target_key from {{ added }} as added where stated_at is null
)

select earlier.*
from {{ earlier }} as earlier
anti join undated
    on earlier.list = undated.list and earlier.source_key = undated.source_key and earlier.target_key = undated.target_key
union all
select * from {{ added }} as added
