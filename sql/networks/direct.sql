-- One row per edge of a batch of sources.
select 'direct' as network, source_key, target_key, 1 as hops, weight
from {{ edges }}
where source_key between {{ first }} and {{ last }}
