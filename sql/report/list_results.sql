-- One row per ranker and segment of a run, in the order they were asked for.
select list_results.*
from list_results
inner join _store.run_methods on list_results.run_id = run_methods.run_id and list_results.method = run_methods.method
where list_results.run_id = {{ run_id }}
order by run_methods.position
