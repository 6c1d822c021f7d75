-- One row per input, source and target: the latest statement, by time and then by position.
-- Inputs: statements
select list, source_key, target_key, stated_weight, stated_at, coalesce(unweighted, false) as unweighted
from {{ statements }} as statements
qualify
    row_number() over (partition by source_key, target_key, list order by stated_at desc nulls last, position desc) = 1
