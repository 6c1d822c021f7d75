{% set hints = ["join order as written"] %}
{% from "methods/rankers/macros.sql" import exact %}
{% set fewest_follows, most_followers = 3, 10 %}
-- One row per user of the batch, other user and tie between the two. Items have no such evidence, since they follow
-- nobody. A follower counts for more with a user who returns most follows, and if the follower follows few.
-- Inputs: users, votes, raters, sample, voters, neighbours, first_choices
with own as (
    select user_key, item_key, vote from {{ votes }} as votes
    where user_key in (select users.user_key from {{ users }} as users)
),

followers as (
    select
        theirs.item_key as user_key,
        theirs.user_key as follower_key,
        raters.damping,
        not raters.is_distrusted and coalesce(own.vote, 1) > 0 as counts,
        (count(*) filter (where own.vote > 0) over same_user + 0.5e0) / (count(*) over same_user + 1) as returned
    from {{ raters }} as raters
    inner join (
        select * from {{ votes }} as votes where vote > 0 and item_key in (select users.user_key from {{ users }} as users)
    ) as theirs on raters.rater_key = theirs.user_key
    left join own on theirs.item_key = own.user_key and theirs.user_key = own.item_key
    window same_user as (partition by theirs.item_key)
),

choosiest as (
    select user_key, follower_key, {{ exact("damping") }} as weight
    from followers
    where counts
    qualify row_number() over (partition by user_key order by damping desc) <= {{ most_followers }}
),

newcomers as (
    select users.user_key
    from {{ users }} as users
    left join (select * from own where own.vote > 0) as follows on users.user_key = follows.user_key
    group by users.user_key
    having count(follows.item_key) < {{ fewest_follows }}
)

select
    user_key,
    follower_key as item_key,
    1e0 as follows_back,
    returned as follows_returned,
    damping as choosy_follower
from followers
union all by name
select choosiest.user_key, sample.item_key, choosiest.weight as followers_follow
from {{ sample }} as sample
inner join choosiest on sample.user_key = choosiest.follower_key
union all by name
select user_key, rater_key as item_key, weight as follows_alike from {{ voters }} where role = 1
union all by name
select item_key as user_key, neighbour_key as item_key, likeness::double as followed_alike
from {{ neighbours }}
where item_key in (select users.user_key from {{ users }} as users)
union all by name
select newcomers.user_key, chosen.item_key, chosen.first_choice from newcomers cross join {{ first_choices }} as chosen
