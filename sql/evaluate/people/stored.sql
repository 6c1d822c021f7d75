-- One row per user and rank of one method's lists, as it is stored.
-- Inputs: lists, relevant
-- Settings: run_id, fold
select
    {{ run_id }} as run_id,
    $method as method,
    {{ fold }} as fold,
    lists.user_key,
    lists.rank,
    lists.item_key as target_key,
    lists.score,
    relevant.item_key is not null as relevant
from {{ lists }} as lists
left join {{ relevant }} as relevant on lists.user_key = relevant.user_key and lists.item_key = relevant.item_key
order by lists.user_key, lists.rank
