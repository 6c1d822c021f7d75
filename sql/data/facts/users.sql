-- One row per user with a rating or an edge.
-- Inputs: ratings
with rated as (
    select user_key, count(*) as ratings, avg(rating) as mean, stddev_samp(rating) as stddev
    from {{ ratings }}
    group by user_key
),

outgoing as (
    select
        source_key as user_key,
        count(*) filter (where weight > 0) as trusts,
        count(*) filter (where weight < 0) as distrusts
    from _store.edges
    group by source_key
),

incoming as (
    select
        target_key as user_key,
        count(*) filter (where weight > 0) as trusted_by,
        count(*) filter (where weight < 0) as distrusted_by
    from _store.edges
    group by target_key
)

select
    user_keys.user_key,
    user_keys.user_id,
    coalesce(rated.ratings, 0) as ratings,
    rated.mean,
    rated.stddev,
    coalesce(outgoing.trusts, 0) as trusts,
    coalesce(outgoing.distrusts, 0) as distrusts,
    coalesce(incoming.trusted_by, 0) as trusted_by,
    coalesce(incoming.distrusted_by, 0) as distrusted_by
from _store.user_keys
left join rated on user_keys.user_key = rated.user_key
left join outgoing on user_keys.user_key = outgoing.user_key
left join incoming on user_keys.user_key = incoming.user_key
where coalesce(rated.user_key, outgoing.user_key, incoming.user_key) is not null
