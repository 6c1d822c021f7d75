-- One row: what the database holds.
-- Inputs: users
-- Settings: now
select
    dataset.ratings,
    (select cast(sum(events) as bigint) from _store.ratings) as events,
    (select count(*) from {{ users }} as users) as users,
    (select count(distinct item_key) from _store.ratings) as items,
    dataset.trust_edges,
    dataset.distrust_edges,
    dataset.scale_min,
    dataset.scale_max,
    dataset.scale_step,
    dataset.generated,
    (select string_agg(network, ', ' order by network) from networks) as networks,
    (select max(horizon) from networks) as horizon,
    (select max(decay) from networks) as decay,
    (select max(conflicts) from networks) as conflicts,
    (select count(*) from runs) as runs,
    (select count(*) from runs where not current_data) as runs_on_earlier_data,
    (select string_agg(method, ', ' order by method) from fits) as fits,
    (select min(fitted_at) from fits) as fitted_at,
    (select round(({{ now.timestamp() | double }} - epoch(min(fitted_at))) / 3600, 1) from fits) as fit_age_hours,
    (select bool_and(current_data) from fits) as fit_on_current_data
from _store.dataset
