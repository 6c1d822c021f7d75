-- One row per range of user keys with about the same number of (known rating, other rater) pairs.
-- `wanted` counts the pairs of the users who have targets.
-- Inputs: wanted, compared
-- Settings: budget
with ranged as (
    select
        user_key,
        pairs,
        user_key in (select wanted.user_key from {{ wanted }} as wanted) as has_targets,
        sum(pairs) over (order by user_key) // {{ budget }} as part
    from {{ compared }} as compared
)

select
    min(user_key) as first,
    max(user_key) as last,
    sum(pairs)::bigint as pairs,
    sum(if(has_targets, pairs, 0))::bigint as wanted
from ranged
group by part
order by part
