{% from "methods/rankers/macros.sql" import draw, exact %}
{% set hints = ["dense group keys"] %}
-- One row per known item, with what its raters think of it. The widely distrusted are not counted.
-- Inputs: votes, distrusted
-- Settings: kind
with marked as (
    select *, user_key not in (select distrusted.user_key from {{ distrusted }} as distrusted) as counts
    from {{ votes }} as votes
),

totals as (
    select
        item_key,
        count_if(counts)::integer as ratings,
        count_if(counts and vote > 0)::integer as likes,
        sum((counts and vote > 0 and rated_at >= $recent_from::timestamp)::integer) as recent_likes,
        sum(counts::integer * vote * {{ exact("1 + ln(coalesce(events, 1))", 16) }}) as votes
    from marked
    group by item_key
    {% if kind == "user" %}
    union all  -- a follower can be listed without having followers
    select distinct user_key as item_key, 0 as ratings, 0 as likes, 0 as recent_likes, 0 as votes
    from marked
    where user_key not in (select rated.item_key from marked as rated)
    {% endif %}
)

select
    totals.item_key,
    totals.ratings,
    totals.likes,
    ln(1 + totals.likes) as popularity,
    ln(1 + coalesce(totals.recent_likes, 0)) as trend,
    totals.votes / (totals.ratings + 3) as mean_vote,
    {{ draw("ids.%s_id" % kind) }} as draw
from totals
inner join _store.{{ kind }}_keys as ids on totals.item_key = ids.{{ kind }}_key
order by totals.item_key
