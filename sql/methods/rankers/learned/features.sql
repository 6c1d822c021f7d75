{% set hints = ["join order as written"] %}
-- One row per candidate, with all that is known of it. A user's taste is the sum of its items' factors.
-- Inputs: candidates, tallies, profiles, items, factors
-- Settings: rank, lowest
with own as (
    select user_key, count(*) as likes, avg(popularity) as popularity from {{ profiles }} where is_liked group by user_key
),

pulls as (
    select
        liked.user_key,
        factors.pull,
        unnest(factors.direction) as factor,
        unnest(range({{ rank }})) as place
    from {{ factors }} as factors
    inner join (select * from {{ profiles }} where is_liked) as liked on factors.item_key = liked.item_key
),

tastes as (
    select
        user_key,
        list(factor order by place)::float[{{ rank }}] as direction,
        nullif(sqrt(sum(factor * factor)), 0)::float as length
    from (select user_key, place, sum(pull * factor) as factor from pulls group by user_key, place) as summed
    group by user_key
)

select
    tallies.*,
    items.ratings,
    items.popularity,
    items.trend,
    items.mean_vote,
    ln(1 + coalesce(own.likes, 0)) as activity,
    coalesce(items.popularity - own.popularity, 0) as popularity_gap,
    coalesce(array_inner_product(tastes.direction, factors.direction) / tastes.length, 0) as cosine,
    coalesce(cosine * tastes.length * factors.length / sqrt(own.likes), 0) as low_rank
from {{ tallies }} as tallies
inner join (
    -- Below what the fit saw, its weights mean nothing.
    select
        item_key,
        ratings,
        trend,
        greatest(popularity, {{ lowest.popularity | double }}) as popularity,
        greatest(mean_vote, {{ lowest.mean_vote | double }}) as mean_vote
    from {{ items }}
    where item_key in (select wanted.item_key from {{ candidates }} as wanted)
) as items on tallies.item_key = items.item_key
left join (select * from {{ factors }} where item_key in (select wanted.item_key from {{ candidates }} as wanted)) as factors
    on tallies.item_key = factors.item_key
left join own on tallies.user_key = own.user_key
left join tastes on tallies.user_key = tastes.user_key
