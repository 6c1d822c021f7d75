-- One row per row of imported lists, with its place in its list and what the fold makes of its pair.
-- The reader calls the rank `rating`, and the score `value`. Equal scores go by item id, never by the file's order.
-- Inputs: given, assigned
with listed as (
    select
        user_id,
        item_id,
        coalesce(fold, 0) as fold,
        fold is not null as has_fold,
        rating as rank,
        value as score,
        position
    from {{ given }} as given
),

-- An item that one fold alone holds has no known rating in that fold.
items as (
    select item_key, if(min(fold) = max(fold), min(fold), -1) as cold_in from {{ assigned }} group by item_key
)

select
    listed.fold,
    listed.has_fold,
    listed.user_id,
    listed.item_id,
    user_keys.user_key,
    items.item_key,
    listed.rank,
    listed.score,
    assigned.closeness,
    coalesce(assigned.fold = listed.fold, false) as is_hidden,
    coalesce(assigned.fold <> listed.fold, false) as is_known,
    items.cold_in = listed.fold as is_cold,
    row_number() over best_first as place,
    lag(listed.rank) over best_first as rank_before,
    lag(listed.score) over best_first as score_before,
    lag(listed.score) over (partition by listed.fold, listed.user_id order by listed.position) as score_above
from listed
left join _store.user_keys on listed.user_id = user_keys.user_id
left join _store.item_keys on listed.item_id = item_keys.item_id
left join items on item_keys.item_key = items.item_key
left join {{ assigned }} as assigned on user_keys.user_key = assigned.user_key and items.item_key = assigned.item_key
window best_first as (partition by listed.fold, listed.user_id order by listed.rank asc, listed.score desc, listed.item_id asc)
order by listed.fold, user_keys.user_key
