-- One row per batch.
-- Inputs: plan
select by_edges, batch, sum(cost)::bigint as cost, sum(pairs)::bigint as pairs
from {{ plan }}
group by by_edges, batch
order by by_edges, batch
