-- One row: what became of the statements. A divisor is 1 where the weights were not rescaled.
-- Inputs: judged
select
    count(*) filter (where fate = 'stands' and weight > 0) as trust_edges,
    count(*) filter (where fate = 'stands' and weight < 0) as distrust_edges,
    count(*) as pairs,
    count(*) filter (where fate = 'self') as self_edges,
    count(*) filter (where fate = 'zero') as zero_weights,
    count(*) filter (where fate = 'overlap') as "overlaps",
    coalesce(max(trust_divisor), 1) as trust_divisor,
    coalesce(max(distrust_divisor), 1) as distrust_divisor
from {{ judged }} as judged
