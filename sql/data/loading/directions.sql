-- One row: how many trust edges there are, and how many run from a lower id to a higher, as text and as numbers.
-- Inputs: given
select
    count(*) as edges,
    count(*) filter (where source_id < target_id) as rising_as_text,
    count(*) filter (
        where if(length(source_id) = length(target_id), source_id < target_id, length(source_id) < length(target_id))
    ) as rising_as_numbers
from {{ given }} as given
where value > 0 and source_id <> target_id
