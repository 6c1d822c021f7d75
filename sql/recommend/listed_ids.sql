-- One row per id in a Python list. Each applies to everybody.
select null::varchar as user_id, unnest($ids::varchar[]) as item_id
