-- One row per statement after a load. A new one without a time replaces those of earlier loads about its pair.
-- Inputs: earlier, added
with undated as (
    select list, source_key, target_key from {{ added }} as added where stated_at is null
),

-- Format 0001 did not record whether a table had weights. Where they are all the default, it counts as having none.
unrecorded as (
    select list, bool_and(stated_weight = if(list = 'trust', 1, -1)) as unweighted
    from {{ earlier }} as earlier
    where unweighted is null
    group by list
)

select
    earlier.list,
    earlier.position,
    earlier.source_key,
    earlier.target_key,
    earlier.stated_weight,
    earlier.stated_at,
    coalesce(earlier.unweighted, unrecorded.unweighted) as unweighted
from {{ earlier }} as earlier
left join unrecorded on earlier.list = unrecorded.list
anti join undated
    on earlier.list = undated.list and earlier.source_key = undated.source_key and earlier.target_key = undated.target_key
union all
select * from {{ added }} as added
