{% set hints = ["join order as written"] %}
-- One row per user of the batch and account that a rule could list. x / (x + 1) is below 1, so it only breaks ties.
-- Inputs: users, edges, followed, shortlist
-- Settings: rule
with follows as not materialized (
    select source_key, target_key from {{ edges }} as edges where weight > 0
),

found as (
    select user_key, item_key, 0 as friends, 0 as follows_back from {{ shortlist }}
    union all
    select own.source_key as user_key, follows.target_key as item_key, 1 as friends, 0 as follows_back
    from follows
    inner join (select * from follows where source_key in (select users.user_key from {{ users }} as users)) as own
        on follows.source_key = own.target_key
    where {{ rule.by_friends }}
    union all
    select target_key as user_key, source_key as item_key, 0 as friends, 1 as follows_back
    from follows
    where {{ rule.by_following_back }} and target_key in (select users.user_key from {{ users }} as users)
),

counted as (
    select
        totals.*,
        coalesce(followed.score, 0) as followers,
        totals.friends + followers / (followers + 1) as by_friends
    from (
        select user_key, item_key, sum(friends) as friends, sum(follows_back) as follows_back
        from found
        group by user_key, item_key
    ) as totals
    left join {{ followed }} as followed on totals.item_key = followed.item_key
)

select
    user_key,
    item_key,
    if({{ rule.by_following_back }}, follows_back + by_friends / (by_friends + 1), by_friends) as score,
    'popularity' as basis
from counted
