-- One row per range of user keys with about the same number of (known rating, other rater) pairs.
-- `wanted` counts the pairs of the users who have targets.
with compared as (
    select known.user_key, sum(item_totals.ratings)::bigint as pairs
    from {{ known }} as known
    inner join item_totals on known.item_key = item_totals.item_key
    group by known.user_key
),

ranged as (
    select
        user_key,
        pairs,
        user_key in (select targets.user_key from {{ targets }} as targets) as has_targets,
        sum(pairs) over (order by user_key) // {{ budget }} as part
    from compared
)

select
    min(user_key) as first,
    max(user_key) as last,
    sum(pairs)::bigint as pairs,
    sum(if(has_targets, pairs, 0))::bigint as wanted
from ranged
group by part
order by part
