-- One row per method and segment of a run, with its folds pooled.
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
    select method, segment, count(distinct item_key) as items from list_shown group by method, segment
)

select
    run_id,
    method,
    segment,
    coalesce(means.users, 0) as users,
    means.recall,
    means.ndcg,
    coalesce(shown.items, 0) / nullif((select count(distinct item_key) from list_catalogue), 0) as catalogue_coverage,
    means.user_coverage
from _store.run_segments
cross join (select unnest($methods) as method) as methods
left join means using (method, segment)
left join shown using (method, segment)
where run_id = {{ run_id }}
