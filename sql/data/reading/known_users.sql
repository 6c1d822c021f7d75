-- One row: whether most filled cells of one column are ids of known users. The number 11.0 is the id 11.
-- Inputs: lines
-- Settings: index
with filled as (
    select regexp_replace(trim(c{{ index }}), '\.0+$', '') as user_id
    from {{ lines }} as lines
    where skipped_as is null and trim(c{{ index }}) <> ''
)

select 2 * count(user_key) > count(*) as are_most
from filled
left join _store.user_keys using (user_id)
