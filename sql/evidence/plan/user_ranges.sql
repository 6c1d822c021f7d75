-- One row per range of user keys with about the same number of (known rating, other rater) pairs.
-- `pairs_needed` counts the pairs of the users who have targets.
-- Inputs: target_pairs, known_pairs
-- Settings: budget
with ranged as (
    select
        user_key,
        pairs,
        user_key in (select target_pairs.user_key from {{ target_pairs }} as target_pairs) as has_targets,
        sum(pairs) over (order by user_key) // {{ budget }} as part
    from {{ known_pairs }} as known_pairs
)

select
    min(user_key) as first,
    max(user_key) as last,
    sum(pairs)::bigint as pairs,
    sum(if(has_targets, pairs, 0))::bigint as pairs_needed
from ranged
group by part
order by part
