-- One row if any trust edge is also stated the other way.
-- Inputs: given
select given.source_id
from {{ given }} as given
semi join {{ given }} as answer on given.source_id = answer.target_id and given.target_id = answer.source_id
where given.value > 0 and given.source_id <> given.target_id
limit 1
