-- One row: how many of the given counts are 0, and one that is no count at all.
-- Inputs: given
select
    count(*) filter (where value = 0) as zeros,
    max(value) filter (where value <> floor(value) or value > 1e15) as misfit
from {{ given }} as given
