-- One row per rated item. `disagreement` is 1 less the largest share of its ratings on two adjacent levels.
-- Inputs: ratings
with levels as (
    select
        rated.item_key,
        coalesce(floor((rated.rating - dataset.scale_min) / nullif(dataset.scale_step, 0) + 0.5 + {{ ZERO }}), 0)::integer
            as level,
        count(*) as ratings
    from {{ ratings }} as rated
    cross join _store.dataset
    group by rated.item_key, level
),

agreement as (
    select levels.item_key, max(levels.ratings + coalesce(above.ratings, 0)) as ratings
    from levels
    left join levels as above on levels.item_key = above.item_key and levels.level + 1 = above.level
    group by levels.item_key
),

spread as (
    select item_key, count(*) as ratings, avg(rating) as mean, stddev_pop(rating) as stddev
    from {{ ratings }}
    group by item_key
)

select
    item_keys.item_key,
    item_keys.item_id,
    spread.ratings,
    spread.mean,
    spread.stddev,
    spread.stddev * sqrt(spread.ratings / nullif(spread.ratings - 1, 0)) as sample_stddev,
    1 - agreement.ratings / spread.ratings as disagreement
from spread
inner join agreement on spread.item_key = agreement.item_key
inner join _store.item_keys on spread.item_key = item_keys.item_key
