-- One row per widely distrusted user. People are counted, not edges, so a ring of accounts weighs no more than its
-- number however they follow each other.
-- Inputs: edges, users
with population as (
    select count(*) as users from {{ users }} as users
),

-- Whoever blocks most people says nothing about any one of them.
blocks as (
    select source_key, target_key
    from {{ edges }} as edges
    where weight < 0
    qualify count(*) over (partition by source_key) <= (select population.users / 2 from population)
),

follows as (
    select source_key, target_key from {{ edges }} as edges where weight > 0
),

suspects as (
    select target_key as user_key, count(*) as blockers
    from blocks
    group by target_key
    having count(*) >= (select greatest(5, least(20, population.users / 100)) from population)
),

vouched as (
    select follows.target_key as user_key, count(*) as followers
    from follows
    semi join suspects on follows.target_key = suspects.user_key
    anti join suspects as others on follows.source_key = others.user_key
    group by follows.target_key
),

doubtful as (
    select suspects.user_key
    from suspects
    left join vouched on suspects.user_key = vouched.user_key
    where suspects.blockers > coalesce(vouched.followers, 0)
),

first_hand as (
    select target_key as user_key, source_key, -1 as side from blocks semi join doubtful on blocks.target_key = doubtful.user_key
    union all
    select target_key as user_key, source_key, 1 as side from follows semi join doubtful on follows.target_key = doubtful.user_key
),

-- Listing the camps is most of the work. It is needless where one blocker's following outnumbers the other camp at its largest.
outnumbered as (
    select first_hand.user_key
    from first_hand
    left join (select target_key, count(*) as followers from follows group by target_key) as followings
        on first_hand.source_key = followings.target_key
    group by first_hand.user_key
    having max(if(side < 0, followers, 0)) > sum(if(side > 0, 1 + coalesce(followers, 0), 0))
),

undecided as (
    select * from first_hand anti join outnumbered using (user_key)
),

camps as (
    select user_key, source_key, side from undecided
    union
    select undecided.user_key, follows.source_key, undecided.side
    from follows
    inner join undecided on follows.target_key = undecided.source_key
    where follows.source_key <> undecided.user_key
)

select user_key from outnumbered
union all
select user_key from camps group by user_key having sum(side) < 0
