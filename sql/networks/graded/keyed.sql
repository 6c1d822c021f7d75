-- One row per pair that a rule gives a weight. No user reaches itself.
-- Inputs: pairs
select source::integer as source_key, target::integer as target_key, hops::integer as hops, weight
from {{ pairs }} as pairs
where abs(if(source = target, 0, weight)) > {{ ZERO }}
