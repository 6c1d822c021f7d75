-- One row per id in a Python list.
select unnest($ids::varchar[]) as item_id
