-- One row per column of the stored facts, with the narrowest type that holds all its values. 007 stays text.
-- Words such as NA stand for no value, unless the column is text.
-- Settings: missing
with written as (
    select
        unnest(json_keys(others)) as name,
        unnest(json_extract_string(others, '$.*')) as cell,
        generate_subscripts(json_keys(others), 1) as place
    from _store.item_facts
),

cells as (
    select name, place, if(lower(cell) in ('{{ missing | join("', '") }}'), null, cell) as cell from written
)

select
    name,
    case
        when bool_and(regexp_full_match(cell, '-?(0|[1-9]\d{0,14})(\.0+)?')) then 'bigint'
        when bool_and(regexp_full_match(cell, '-?(0|[1-9]\d{0,14})(\.\d+)?([eE][-+]\d+)?')) then 'double'
        when bool_and(lower(cell) in ('true', 'false')) then 'boolean'
        when bool_and(regexp_full_match(cell, '\d{4}-\d\d-\d\d')) and count(try_cast(cell as date)) = count(cell) then 'date'
        when
            bool_and(regexp_full_match(cell, '\d{4}-\d\d-\d\d[ T][\d:.]+'))
            and count(try_cast(cell as timestamp)) = count(cell)
            then 'timestamp'
        else 'varchar'
    end as kind
from cells
group by name
order by max(place), name
