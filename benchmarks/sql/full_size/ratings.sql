{% from "data/generate/draws.sql" import normal, uniform with context %}
-- One row per generated rating, in no useful order.
-- Inputs: raters
-- Settings: seed, items
with reviews as materialized (
    select
        item_id,
        -- Log-normal with a mean of 18.1, cut off at the size of the largest real review.
        least(1195, greatest(1, round(18.1 * exp({{ normal("size", "item_id") }} - 0.5))))::integer as size,
        0.6 * {{ normal("quality", "item_id") }} as quality
    from range({{ items }}) as numbers (item_id)
),

-- Busy raters are drawn more than once, so each review gets spare draws.
draws as (
    select item_id, unnest(range((2 + size * (1.1 + size / 1800))::integer)) as draw from reviews
),

points as (
    select item_id, draw, {{ uniform("rater", "item_id, draw") }} as point from draws
),

drawn as (
    select points.item_id, raters.user_id, min(points.draw) as draw
    from points
    asof inner join {{ raters }} as raters on points.point >= raters.slice_start
    group by points.item_id, raters.user_id
),

kept as (
    select drawn.item_id, drawn.user_id, reviews.quality
    from drawn
    inner join reviews on drawn.item_id = reviews.item_id
    qualify row_number() over (partition by drawn.item_id order by drawn.draw) <= reviews.size
),

-- The three terms add up to a standard normal.
opinions as (
    select
        kept.user_id,
        kept.item_id,
        raters.leniency + kept.quality + 0.62 * {{ normal("mood", "kept.user_id, kept.item_id") }} as opinion
    from kept
    inner join {{ raters }} as raters on kept.user_id = raters.user_id
)

select
    user_id as "user",
    item_id as item,
    case
        when opinion > -0.74 then 5
        when opinion > -1.4 then 4
        when opinion > -1.95 then 3
        when opinion > -2.8 then 2
        else 1
    end as rating
from opinions
order by hash(user_id, item_id), user_id, item_id
