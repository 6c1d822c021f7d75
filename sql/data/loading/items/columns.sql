-- One row per column of the stored facts, with the narrowest type that holds all its values. 007 stays text.
with cells as (
    select
        unnest(json_keys(others)) as name,
        unnest(json_extract_string(others, '$.*')) as cell,
        generate_subscripts(json_keys(others), 1) as place
    from _store.item_facts
)

select
    name,
    case
        when bool_and(regexp_full_match(cell, '-?(0|[1-9]\d{0,14})(\.0+)?')) then 'bigint'
        when bool_and(regexp_full_match(cell, '-?(0|[1-9]\d{0,14})(\.\d+)?(e-\d+)?')) then 'double'
        when bool_and(lower(cell) in ('true', 'false')) then 'boolean'
        when bool_and(regexp_full_match(cell, '\d{4}-\d\d-\d\d') and try_cast(cell as date) is not null) then 'date'
        when bool_and(regexp_full_match(cell, '\d{4}-\d\d-\d\d[ T][\d:.]+') and try_cast(cell as timestamp) is not null)
            then 'timestamp'
        else 'varchar'
    end as kind
from cells
group by name
order by max(place), name
