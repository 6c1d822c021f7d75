{% from "methods/rankers/macros.sql" import draw %}
-- One row per known rating that the fit hides, to learn from. It hides a fifth of some users' ratings: the
-- newest, of the users who were active last, or else a random fifth of random users.
-- Inputs: votes
-- Settings: kind, users, likes, by_time
with drawn as (
    select user_key, {{ draw("'learned:' || user_id") }} as draw from _store.user_keys
),

-- More than are needed, since not everybody turns out to have a like to hide.
invited as (
    select totals.user_key, totals.ratings, drawn.draw, if({{ by_time }}, totals.last_at, null) as last_at
    from (
        select user_key, count(*) as ratings, max(rated_at) as last_at from {{ votes }} as votes group by user_key
    ) as totals
    inner join drawn on totals.user_key = drawn.user_key
    order by if({{ by_time }}, totals.last_at, null) desc nulls last, drawn.draw
    limit {{ 3 * users }}
),

chosen as (
    select
        votes.user_key,
        votes.item_key,
        votes.vote,
        invited.last_at,
        invited.draw,
        {{ draw("concat_ws(':', invited.draw, ids.%s_id)" % kind) }} as pair_draw
    from {{ votes }} as votes
    inner join invited on votes.user_key = invited.user_key
    inner join _store.{{ kind }}_keys as ids on votes.item_key = ids.{{ kind }}_key
    qualify if(
        {{ by_time }},
        row_number() over (partition by votes.user_key order by votes.rated_at desc nulls last, pair_draw)
        < invited.ratings / 5 + invited.draw,
        pair_draw < 0.2
    )
),

learners as (
    select user_key
    from chosen
    where vote >= 0.75
    group by user_key, last_at, draw
    window in_turn as (order by last_at desc nulls last, draw)
    qualify row_number() over in_turn <= {{ users }} and sum(least(count(*), 20)) over in_turn <= {{ likes }}
)

select chosen.user_key, chosen.item_key, chosen.vote
from chosen
semi join learners on chosen.user_key = learners.user_key
