{% from "methods/rankers/macros.sql" import exact %}
{% macro part(weight) -%}
{{ exact("%s / greatest(sum(%s) over own, 1e-9)" % (weight, weight), 24) }}
{%- endmacro %}
-- One row per user of the batch and item among its newest ratings. Each weight divides 1 among the user's items.
-- Inputs: votes, items, users
-- Settings: most
with rated as (
    select
        votes.user_key,
        votes.item_key,
        items.likes,
        items.popularity,
        (votes.vote > 0)::integer as is_liked,
        is_liked * {{ exact("power(votes.vote, 4) * sqrt(coalesce(votes.events, 1))", 16) }} as strength,
        is_liked * {{ exact("power(0.8e0, rank() over newest - 1)", 24) }} as freshness,
        is_liked * {{ exact("power(items.likes + 1, -0.5e0)", 24) }} as rarity
    from {{ items }} as items
    inner join (
        select * from {{ votes }} as votes where user_key in (select users.user_key from {{ users }} as users)
    ) as votes on items.item_key = votes.item_key
    window newest as (partition by votes.user_key order by votes.rated_at desc nulls last)
    qualify row_number() over (partition by votes.user_key order by votes.rated_at desc nulls last, items.draw) <= {{ most }}
)

select
    user_key,
    item_key,
    is_liked = 1 as is_liked,
    {{ exact("power(greatest(likes, 1), -0.3e0)") }} as rarity,
    {{ exact("popularity", 16) }} as popularity,
    {{ part("is_liked") }} as as_liked,
    {{ part("rated.rarity") }} as as_rare,
    {{ part("strength") }} as as_favourite,
    {{ part("freshness") }} as as_recent,
    {{ part("(1 - is_liked)") }} as as_disliked
from rated
window own as (partition by user_key)
