-- One row per hidden rating in the top quarter of the scale, and segment that holds it. Every event is relevant.
-- Inputs: targets
-- Settings: dataset, run_id
select targets.user_key, targets.item_key, run_segments.segment
from {{ targets }} as targets
inner join _store.run_segments on targets.segments & run_segments.segment_bit <> 0
where
    run_segments.run_id = {{ run_id }}
    and targets.hidden_rating >= {{ (dataset.scale_max - (dataset.scale_max - dataset.scale_min) / 4) | double }} - {{ ZERO }}
