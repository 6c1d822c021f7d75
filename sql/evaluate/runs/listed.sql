-- One row per run, in brief.
select
    run_id,
    date_trunc('second', started_at) as started_at,
    task,
    split,
    seed,
    horizon,
    segment,
    top,
    sample_users,
    control,
    shuffle,
    templates,
    params,
    validate,
    (select count(*) from _store.run_methods where run_methods.run_id = runs.run_id) as methods,
    case when current_data then 'current' else 'earlier' end as data,
    has_predictions,
    round(seconds, 1) as seconds
from runs
order by run_id
