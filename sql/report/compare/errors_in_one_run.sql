-- One row per pair of methods and hidden rating in the segments of `bits`, with both errors. All pairs share one scan.
-- Inputs: pairs
-- Settings: run_id, bits
select
    pairs.pair,
    stored.user_key,
    stored.item_key,
    stored.segments & {{ bits }} as segments_a,
    stored.segments & {{ bits }} as segments_b,
    abs(stored.predictions[pairs.position_a] - stored.rating) as error_a,
    abs(stored.predictions[pairs.position_b] - stored.rating) as error_b
from _store.predictions as stored
cross join {{ pairs }} as pairs
where stored.run_id = {{ run_id }} and stored.segments & {{ bits }} <> 0
