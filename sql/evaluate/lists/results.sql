-- One row per run, segment and method, in the order they were asked for.
-- Settings: run_ids
select list_results.*, runs.top, runs.horizon
from list_results
inner join _store.run_methods using (run_id, method)
inner join _store.run_segments using (run_id, segment)
inner join _store.runs using (run_id)
where run_id in ({{ run_ids | join(", ") }})
order by run_id, run_segments.segment_bit, run_methods.position
