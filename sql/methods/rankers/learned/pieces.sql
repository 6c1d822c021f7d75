{% set hints = ["join order as written"] %}
-- One row per user of the batch, item and source of evidence for it: a rater, an item of the user's, or a circle.
-- Inputs: voters, sample, profiles, neighbours, circles, circle_likes, ties
select weights.* exclude (rater_key), sample.item_key, weights.rater_key as source_key
from {{ sample }} as sample
inner join (
    select
        user_key,
        rater_key,
        max(weight) filter (where role = 1) as co_raters,
        max(weight) filter (where role = 2) as trusted,
        max(weight) filter (where role = 3) as blocked,
        max(weight) filter (where role = 4) as trusted_further,
        max(weight) filter (where role = 5) as distrusted_further
    from {{ voters }}
    group by user_key, rater_key
) as weights on sample.user_key = weights.rater_key
union all by name
select
    own.user_key,
    neighbours.neighbour_key as item_key,
    own.item_key as source_key,
    own.as_liked * neighbours.likeness as likeness,
    own.as_liked * neighbours.share as share,
    own.as_liked * neighbours.share_back as share_back,
    own.as_rare * neighbours.likeness as like_rare,
    own.as_favourite * neighbours.likeness as like_favourites,
    own.as_recent * neighbours.likeness as like_recent,
    own.as_disliked * neighbours.likeness as like_disliked
from {{ neighbours }} as neighbours
inner join {{ profiles }} as own on neighbours.item_key = own.item_key
union all by name
select
    circles.user_key,
    circle_likes.item_key,
    circles.rater_key as source_key,
    circles.weight * circle_likes.likeness as circles
from {{ circle_likes }} as circle_likes
inner join {{ circles }} as circles on circle_likes.rater_key = circles.rater_key
union all by name
select *, item_key as source_key from {{ ties }} as ties
