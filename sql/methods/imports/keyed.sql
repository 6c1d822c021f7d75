-- One row per row of an import, with its keys and, if the split hides the pair, its rating and fold.
-- A block is a stretch of rows that are sorted by their ids.
-- Inputs: given, hidden
with ordered as (
    select *, coalesce((user_id, item_id) < lag((user_id, item_id)) over (order by position), true) as starts_block
    from {{ given }} as given
)

select
    user_id,
    item_id,
    user_key,
    item_key,
    ordered.value as prediction,
    ordered.fold as stated_fold,
    sum(starts_block::integer) over (order by position) as block,
    hidden.rating,
    hidden.fold
from ordered
left join _store.user_keys using (user_id)
left join _store.item_keys using (item_id)
left join {{ hidden }} as hidden using (user_key, item_key)
