-- One row per user of the batch and item among the first in everybody's order, down to the user's depth.
-- Inputs: items, depths
-- Settings: deepest, kind
with leaders as (
    select items.item_key, row_number() over (order by items.score desc, ids.{{ kind }}_id) as place
    from {{ items }} as items
    inner join _store.{{ kind }}_keys as ids on items.item_key = ids.{{ kind }}_key
    where items.score >= (
        select min(score) from (select score from {{ items }} as items order by score desc limit {{ deepest }})
    )
),

wanted as (
    select user_key, unnest(range(1, least(depth, (select count(*) from leaders)) + 1)) as place from {{ depths }}
)

select wanted.user_key, leaders.item_key from wanted inner join leaders on wanted.place = leaders.place
