-- One row per source and target: the edge that stands, in the columns of _store.edges.
-- Inputs: judged
select source_key, target_key, weight, stated_weight, stated_at
from {{ judged }} as judged
where fate = 'stands'
order by source_key, target_key
