-- One row per run, segment and method, in the order they were asked for.
-- Settings: run_ids
select results.*, runs.horizon
from results
inner join _store.runs on results.run_id = runs.run_id
inner join _store.run_methods on results.run_id = run_methods.run_id and results.method = run_methods.method
inner join _store.run_segments on results.run_id = run_segments.run_id and results.segment = run_segments.segment
where results.run_id in ({{ run_ids | join(", ") }})
order by results.run_id, run_segments.segment_bit, run_methods.position
