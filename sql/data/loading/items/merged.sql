-- One row per item, with the facts of one more table. Its last row stands, and facts in other columns stay.
-- $names has a name for each of the table's other columns, one of which may be `title`.
-- Inputs: earlier, given
with added as (
    select
        item_id,
        to_json(map($names::varchar[], list_transform(others, lambda cell: nullif(nullif(cell, ''), '\N')))) as facts
    from {{ given }} as given
    qualify row_number() over (partition by item_id order by position desc) = 1
)

select
    coalesce(added.item_id, earlier.item_id) as item_id,
    if(json_exists(added.facts, 'title'), json_extract_string(added.facts, 'title'), earlier.title) as title,
    json_merge_patch(coalesce(earlier.others, '{}'), coalesce(added.facts, '{}'), '{"title": null}')::varchar as others
from {{ earlier }} as earlier
full join added on earlier.item_id = added.item_id
order by item_id
