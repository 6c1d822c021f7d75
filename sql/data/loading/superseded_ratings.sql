-- One row per rating that a later one of the same user and item replaces: by time, then by position.
-- A missing time is oldest, except that a new row without one replaces the rating of an earlier load.
-- Inputs: keyed, repeated
with rivals as (
    select
        keyed.user_key,
        keyed.item_key,
        keyed.rated_at,
        keyed.position,
        keyed.position < 0 and bool_or(keyed.position >= 0 and keyed.rated_at is null) over (
            partition by keyed.user_key, keyed.item_key
        ) as is_replaced
    from {{ keyed }} as keyed
    semi join {{ repeated }} as repeated on keyed.user_key = repeated.user_key and keyed.item_key = repeated.item_key
)

select user_key, item_key, position
from rivals
qualify
    row_number() over (
        partition by user_key, item_key order by is_replaced asc, rated_at desc nulls last, position desc
    ) > 1
