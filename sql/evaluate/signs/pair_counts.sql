-- One row: the kinds of pair that deserve a note.
-- Inputs: given
with users as (
    select source_key as user_key from _store.edges
    union distinct
    select target_key as user_key from _store.edges
)

select
    count(*) filter (where source_key not in (from users) or target_key not in (from users)) as unseen,
    count(weight) as stated,
    count(*) filter (where source_id = target_id) as to_self
from {{ given }} as given
