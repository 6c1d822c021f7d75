{% from "methods/lists/macros.sql" import allowed_items, of_batch %}
-- One row per user in the batch and item to score: its own candidates, else the leaders of `standing`
-- (item_key, score) down to its depth, else every item.
with allowed as not materialized (
    select *
    from {{ standing }}
    {{ allowed_items(wish) }}
)

{% if wish.candidates == "pairs" %}
select user_key, item_key from list_candidates semi join allowed using (item_key) where {{ of_batch() }}
{% elif deepest is none %}
select batch_users.user_key, allowed.item_key from allowed cross join batch_users
{% else %}
, leaders as (
    select allowed.item_key, row_number() over (order by allowed.score desc, item_keys.item_id) as place
    from allowed
    inner join _store.item_keys on allowed.item_key = item_keys.item_key
    where allowed.score >= (select min(score) from (select score from allowed order by score desc limit {{ deepest }}))
)

select wanted.user_key, leaders.item_key
from (
    select user_key, unnest(range(1, least(depth, (select count(*) from leaders)) + 1)) as place from list_depths
) as wanted
inner join leaders on wanted.place = leaders.place
{% endif %}
