{% from "evaluate/lists/macros.sql" import is_relevant %}
-- One row per hidden rating in the top quarter of the scale, and segment that holds it. Every event is relevant.
-- Inputs: targets, segments
-- Settings: dataset
select targets.user_key, targets.item_key, chosen.segment
from {{ targets }} as targets
inner join {{ segments }} as chosen on targets.segments & chosen.segment_bit <> 0
where {{ is_relevant("targets.hidden_rating", dataset) }}
