select edges.source_key, edges.target_key, coalesce(found.weight, edges.weight) as weight, stated_weight, stated_at
from _store.edges
left join found on edges.source_key = found.source_key and edges.target_key = found.target_key
order by edges.source_key, edges.target_key
