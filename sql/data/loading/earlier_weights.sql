-- One row per stored statement of one input that came with a weight.
-- Inputs: earlier
-- Settings: input
select stated_weight as value
from {{ earlier }} as earlier
where list = '{{ input }}' and not coalesce(unweighted, false)
