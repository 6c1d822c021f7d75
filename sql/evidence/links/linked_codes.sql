{% from "evidence/macros.sql" import code %}
-- One row per pair in which some network links the user to the rater, with a code for how they are linked.
-- Inputs: pairs, masks
-- Settings: planes
select pairs.*, {{ code(planes) }} as code
from {{ pairs }} as pairs
inner join {{ masks }} as masks on pairs.slot + pairs.rater_key = masks.link
where masks.linked & pairs.source_bit <> 0
