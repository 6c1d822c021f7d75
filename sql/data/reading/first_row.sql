-- One row: whether the first row has an id that occurs in another row or is known, and whether most of the next do.
-- Inputs: given, known_users
-- Settings: shape
with mentions as (
{% for role in shape.ids %}
    {{ "union all" if not loop.first }}
    select position, {{ role.field }} as id from {{ given }} as given
{% endfor %}
),

everywhere as (
    select position, id from mentions
    union all
    select -1, user_id from _store.user_keys
    union all
    select -1, item_id from _store.item_keys
    union all
    select -1, user_id from {{ known_users or "_store.user_keys" }} as known_users
),

spans as (
    select id, min(position) < max(position) as is_known
    from everywhere
    where id in (select id from mentions where position < 200)
    group by id
),

top_rows as (
    select position, bool_or(is_known) as is_known
    from mentions
    inner join spans on mentions.id = spans.id
    where position < 200
    group by position
)

select
    coalesce(bool_or(is_known) filter (where position = 0), true) as first_is_known,
    2 * count(*) filter (where is_known) >= count(*) as most_are_known
from top_rows
