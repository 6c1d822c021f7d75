-- One row per segment and user with a relevant item in it: how well one method's list did.
-- Inputs: lists, relevant
-- Settings: run_id, fold, n
with found as (
    select
        relevant.segment,
        relevant.user_key,
        count(*) as relevant,
        count(lists.rank) as hits,
        coalesce(sum(1 / log2(lists.rank + 1) order by lists.rank), 0) as gain
    from {{ relevant }} as relevant
    left join {{ lists }} as lists on relevant.user_key = lists.user_key and relevant.item_key = lists.item_key
    group by relevant.segment, relevant.user_key
),

lengths as (
    select user_key, count(*) as listed from {{ lists }} group by user_key
)

select
    {{ run_id }} as run_id,
    $method as method,
    {{ fold }} as fold,
    found.segment,
    found.user_key,
    coalesce(lengths.listed, 0) as listed,
    found.relevant,
    found.hits,
    found.hits / found.relevant as recall,
    found.gain / list_sum([1 / log2(rank + 2) for rank in range(least(found.relevant, {{ n }}))]) as ndcg
from found
left join lengths on found.user_key = lengths.user_key
order by found.segment, found.user_key
