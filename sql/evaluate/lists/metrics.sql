-- One row per method and segment of a run, with its folds pooled.
-- Inputs: shown, catalogue
-- Settings: run_id
with means as (
    select
        method,
        segment,
        count(*) as users,
        avg(recall) as recall,
        avg(ndcg) as ndcg,
        avg((listed > 0)::integer) as user_coverage
    from _store.list_scores
    where run_id = {{ run_id }}
    group by method, segment
),

shown as (
    select method, segment, count(distinct item_key) as items from {{ shown }} group by method, segment
)

select
    run_id,
    method,
    segment,
    coalesce(means.users, 0) as users,
    means.recall,
    means.ndcg,
    coalesce(shown.items, 0) / nullif((select count(distinct item_key) from {{ catalogue }}), 0) as catalogue_coverage,
    means.user_coverage
from _store.run_segments
inner join _store.run_methods using (run_id)
left join means using (method, segment)
left join shown using (method, segment)
where run_id = {{ run_id }}
