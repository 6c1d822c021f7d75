-- One row per method of a run, in the order of its line-up.
-- Settings: run_id
select sign_results.*
from _store.sign_results
inner join _store.run_methods using (run_id, method)
where run_id = {{ run_id }}
order by run_methods.position
