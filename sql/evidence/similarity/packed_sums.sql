{% set shift = "8388608e0" %}
-- One row per user and rater with an item in common, as in sums.sql but with two sums in each number. That halves the
-- hash table, and is exact where can_pack.sql says so.
-- Inputs: co_ratings
with packed as (
    select
        user_key,
        rater_key,
        sum(own_rating * rating * {{ shift }} * 4 + 1) as xy_n,
        sum(own_rating * {{ shift }} * 4 + rating) as x_y,
        sum(own_rating * own_rating * {{ shift }} * 4 + rating * rating) as xx_yy
    from {{ co_ratings }} as co_ratings
    group by user_key, rater_key
)

select
    user_key,
    rater_key,
    xy_n - floor(xy_n / {{ shift }}) * {{ shift }} as n,
    floor(x_y / {{ shift }}) / 4 as x,
    x_y - floor(x_y / {{ shift }}) * {{ shift }} as y,
    floor(xx_yy / {{ shift }}) / 4 as xx,
    xx_yy - floor(xx_yy / {{ shift }}) * {{ shift }} as yy,
    floor(xy_n / {{ shift }}) / 4 as xy
from packed
