-- One row per stored input of edges: how many of its users have ratings, and how many are in the other input.
with members as (
    select distinct list, source_key as user_key from _store.statements
    union
    select distinct list, target_key as user_key from _store.statements
),

raters as (
    select distinct user_key from _store.ratings
),

marked as (
    select
        members.list,
        user_keys.user_id,
        raters.user_key is not null as is_rater,
        count(*) over (partition by members.user_key) > 1 as is_shared
    from members
    inner join _store.user_keys on members.user_key = user_keys.user_key
    left join raters on members.user_key = raters.user_key
)

select
    list as input,
    count(*) filter (where is_rater) as raters,
    count(*) filter (where is_shared) as shared,
    min(user_id) as example,
    (
        select user_id from _store.user_keys
        where user_key = (select min(user_key) from raters)
    ) as rater_example
from marked
group by list
order by list desc
