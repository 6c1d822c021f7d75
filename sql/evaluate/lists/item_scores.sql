-- One row per segment of items and relevant item in it: its part in the recall and NDCG of one method's lists.
-- A user's list is shared equally among that user's relevant items, so each column adds up to the users' total.
-- Inputs: lists, relevant
-- Settings: run_id, n
with counted as (
    select relevant.*, count(*) over (partition by relevant.segment, relevant.user_key) as wanted
    from {{ relevant }} as relevant
    inner join _store.run_segments on relevant.segment = run_segments.segment
    where run_segments.run_id = {{ run_id }} and run_segments.of_items
),

parts as (
    select
        counted.segment,
        counted.user_key,
        counted.item_key,
        1 / counted.wanted as share,
        lists.rank is not null as is_hit,
        1 / log2(lists.rank + 1)
        / list_sum([1 / log2(place + 2) for place in range(least(counted.wanted, {{ n }}))]) as gain
    from counted
    left join {{ lists }} as lists on counted.user_key = lists.user_key and counted.item_key = lists.item_key
)

select
    {{ run_id }} as run_id,
    $method as method,
    segment,
    item_key,
    sum(share order by user_key) as lists,
    sum(if(is_hit, share, 0) order by user_key) as recall,
    sum(coalesce(gain, 0) order by user_key) as ndcg
from parts
group by segment, item_key
