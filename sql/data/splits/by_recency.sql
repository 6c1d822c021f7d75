-- One row per rating: fold 0 holds each user's newest, if the user has more than that many.
-- A rating without a time is oldest, and is never hidden. Among equal times, a hash of the seed and the ids decides.
-- Inputs: ratings
-- Settings: newest, seed
with placed as (
    select
        ratings.user_key,
        ratings.item_key,
        ratings.rating,
        ratings.rated_at,
        count(*) over (partition by ratings.user_key) as user_ratings,
        row_number() over (
            partition by ratings.user_key
            order by ratings.rated_at desc nulls last, md5(concat('{{ seed }}:', user_keys.user_id, ':', item_keys.item_id))
        ) as place
    from {{ ratings }} as ratings
    inner join _store.user_keys on ratings.user_key = user_keys.user_key
    inner join _store.item_keys on ratings.item_key = item_keys.item_key
)

select
    user_key,
    item_key,
    rating,
    rated_at,
    place as closeness,
    if(place <= {{ newest }} and user_ratings > {{ newest }} and rated_at is not null, 0, -1) as fold
from placed
order by user_key, item_key
