-- One row per generated rating. Users fall into circles of `circle`, each with as many items. A user draws `each` of
-- those evenly, so the pairs of co-raters grow in step with the users. A blockbuster is rated by every user, and a
-- bot rates every item.
-- Settings: users, circle, each, extra
with pairs as (
    select
        users.id as user_id,
        users.id - users.id % {{ circle }}
        + (md5_number_lower(concat_ws(' ', 'item', users.id, draws.id)) % {{ circle }})::integer as item_id
    from range({{ users }}) as users (id)
    cross join range({{ each }}) as draws (id)
    union
    select id, {{ users }} from range({{ users }}) as users (id) where '{{ extra }}' = 'blockbuster'
    union
    select {{ users }}, id from range({{ users }}) as items (id) where '{{ extra }}' = 'bot'
)

select user_id, item_id, 1 + md5_number_lower(concat_ws(' ', 'rating', user_id, item_id)) % 5 as rating
from pairs
order by user_id, item_id
