{% from "evidence/macros.sql" import code %}
-- One row per pair, with a code for how the networks link the user to the rater. It is 0 where none does.
-- Inputs: pairs, masks
-- Settings: planes
select pairs.*, coalesce({{ code(planes) }}, 0) as code
from {{ pairs }} as pairs
left join {{ masks }} as masks on pairs.slot + pairs.rater_key = masks.link
