-- One row: what the database holds.
select
    dataset.ratings,
    (select cast(sum(events) as bigint) from _store.ratings) as events,
    (select count(*) from users) as users,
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
    (select count(*) from runs where not current_data) as runs_on_earlier_data
from _store.dataset
