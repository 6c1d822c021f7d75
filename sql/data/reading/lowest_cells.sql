-- One row per different cell of one column, up to 100: the shortest words first, and then the lowest numbers.
-- Inputs: lines
-- Settings: index
select cell
from (select distinct lower(trim(coalesce(c{{ index }}, ''))) as cell from {{ lines }} as lines where skipped_as is null) as cells
order by try_cast(cell as double) nulls first, length(cell), cell
limit 100
