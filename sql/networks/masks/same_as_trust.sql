{% set hints = ["any row order"] %}
-- One row per mask of the search `trust` if no edge is a distrust edge, since this search would then find the same.
-- Inputs: masks, edges
-- Settings: search
select * replace ('{{ search }}' as search)
from {{ masks }} as masks
where search = 'trust' and not exists (select 1 from {{ edges }} as edges where weight < 0)
