-- One row per batch.
select by_edges, batch, sum(cost)::bigint as cost, sum(pairs)::bigint as pairs
from batch_plan
group by by_edges, batch
order by by_edges, batch
