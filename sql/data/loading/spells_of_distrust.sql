-- One row per statement of distrust, with the time of the next statement about its pair, if there is one.
-- Inputs: statements
with followed as (
    select
        list,
        source_key,
        target_key,
        stated_weight,
        stated_at as began_at,
        lead(stated_at) over in_order as ended_at,
        lead(position) over in_order is null as is_latest
    from {{ statements }} as statements
    window in_order as (partition by source_key, target_key, list order by stated_at asc nulls first, position asc)
)

select list, source_key, target_key, began_at, ended_at, is_latest from followed where stated_weight < 0
