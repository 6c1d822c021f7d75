-- One row per rating that a later one of the same user and item replaces: by time, then by position.
with repeated as (
    select user_key, item_key
    from keyed_ratings
{# Where a table keeps its order, a look at the row before is thirty times as fast as grouping. #}
{% if in_order %}
    qualify user_key = lag(user_key) over () and item_key = lag(item_key) over ()
{% else %}
    group by user_key, item_key
    having count(*) > 1
{% endif %}
)

select keyed.user_key, keyed.item_key, keyed.position
from keyed_ratings as keyed
semi join repeated on keyed.user_key = repeated.user_key and keyed.item_key = repeated.item_key
qualify
    row_number() over (
        partition by keyed.user_key, keyed.item_key
        order by {{ "keyed.rated_at desc nulls last, " if timed }}keyed.position desc
    ) > 1
