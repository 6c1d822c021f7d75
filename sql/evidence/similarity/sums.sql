-- One row per user and rater with an item in common. x is the user's rating, and y the rater's.
-- Inputs: co_ratings
select
    user_key,
    rater_key,
    count(*)::double as n,
    sum(own_rating) as x,
    sum(rating) as y,
    sum(own_rating * own_rating) as xx,
    sum(rating * rating) as yy,
    sum(own_rating * rating) as xy
from {{ co_ratings }} as co_ratings
group by user_key, rater_key
