-- One row per segment of a run.
-- Settings: run_id
select segment, segment_bit from _store.run_segments where run_id = {{ run_id }}
