-- One row per user of the batch, other user and tie between the two. Items have no such evidence, since they follow
-- nobody. A follower counts for more with a user who returns most follows, and if the follower follows few.
-- Inputs: users, votes, raters, voters, neighbours
with followers as (
    select
        theirs.item_key as user_key,
        theirs.user_key as follower_key,
        (count(own.user_key) over (partition by theirs.item_key) + 0.5e0)
        / (count(*) over (partition by theirs.item_key) + 1) as returned
    from (
        select * from {{ votes }} as votes where vote > 0 and item_key in (select users.user_key from {{ users }} as users)
    ) as theirs
    left join (
        select * from {{ votes }} as votes where vote > 0 and user_key in (select users.user_key from {{ users }} as users)
    ) as own on theirs.item_key = own.user_key and theirs.user_key = own.item_key
)

select
    followers.user_key,
    followers.follower_key as item_key,
    1e0 as follows_back,
    followers.returned as follows_returned,
    raters.damping as choosy_follower
from {{ raters }} as raters
inner join followers on raters.rater_key = followers.follower_key
union all by name
select user_key, rater_key as item_key, weight as follows_alike from {{ voters }} where role = 1
union all by name
select item_key as user_key, neighbour_key as item_key, likeness::double as followed_alike
from {{ neighbours }}
where item_key in (select users.user_key from {{ users }} as users)
