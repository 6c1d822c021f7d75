-- One row per rated item. `disagreement` is 1 less the largest share of its ratings on two adjacent levels.
-- The spread comes from the levels' sums, so that the ratings are read once.
-- Inputs: ratings
with levels as (
    select
        rated.item_key,
        coalesce(floor((rated.rating - dataset.scale_min) / nullif(dataset.scale_step, 0) + 0.5 + {{ ZERO }}), 0)::integer
            as level,
        count(*) as ratings,
        sum(rated.rating - dataset.scale_min) as total,
        sum((rated.rating - dataset.scale_min) * (rated.rating - dataset.scale_min)) as squares
    from {{ ratings }} as rated
    cross join _store.dataset
    group by rated.item_key, level
),

sums as (
    select
        levels.item_key,
        sum(levels.ratings::double) as ratings,
        sum(levels.total) as total,
        sum(levels.squares) as squares,
        max(levels.ratings + coalesce(above.ratings, 0)) as agreeing
    from levels
    left join levels as above on levels.item_key = above.item_key and levels.level + 1 = above.level
    group by levels.item_key
),

spread as (
    select
        *,
        -- Equal ratings have no spread, whatever the rounding leaves.
        if(total * total < ratings * squares * (1 - 1e-12), sqrt(abs(ratings * squares - total * total)) / ratings, 0e0)
            as stddev
    from sums
)

select
    item_keys.item_key,
    item_keys.item_id,
    spread.ratings::bigint as ratings,
    (spread.total + spread.ratings * dataset.scale_min) / spread.ratings as mean,
    spread.stddev,
    spread.stddev * sqrt(spread.ratings / nullif(spread.ratings - 1, 0)) as sample_stddev,
    1 - spread.agreeing / spread.ratings as disagreement
from spread
inner join _store.item_keys on spread.item_key = item_keys.item_key
cross join _store.dataset
