{% set hints = ["join order as written"] %}
-- One row: the stored ratings' counts, and a fingerprint that ignores keys and order.
with users as (
    select user_key, hash(user_id) as id_hash from _store.user_keys
),

items as (
    select item_key, hash(item_id) as id_hash from _store.item_keys
),

hashed as (
    select
        stored.user_key,
        stored.item_key,
        -- The outer hash mixes the fields, so that two ratings cannot be swapped unnoticed.
        hash(hash(users.id_hash, items.id_hash, stored.rating, stored.rated_at)) as row_hash
    from _store.ratings as stored
    inner join users on stored.user_key = users.user_key
    inner join items on stored.item_key = items.item_key
)

select
    count(*) as ratings,
    count(distinct user_key) as users,
    count(distinct item_key) as items,
    md5(concat(bit_xor(row_hash), ' {{ scale_min }} {{ scale_max }} {{ scale_step }}')) as ratings_fingerprint
from hashed
