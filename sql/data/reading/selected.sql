-- One row per row of a user's query over a file.
-- Inputs: file, query
-- Settings: names
with file as (select * from {{ file }} as source ({{ names | join(", ") }}))

select * from {{ query }} as query
