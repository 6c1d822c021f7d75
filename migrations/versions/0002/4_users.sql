-- A revision never changes, so this repeats the rules of sql/data/facts/users.sql and sql/networks/widely_distrusted.sql.
create or replace view users as
select
    facts.user_id,
    facts.ratings,
    facts.mean,
    facts.stddev,
    facts.trusts,
    facts.distrusts,
    facts.trusted_by,
    facts.distrusted_by,
    widely.user_key is not null as widely_distrusted
from (
-- One row per user with a rating or an edge.
with rated as (
    select user_key, count(*) as ratings, avg(rating) as mean, stddev_samp(rating) as stddev
    from _store.ratings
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
) as facts
left join (
-- DISTINCT shows that the join adds no rows. So where the column is not used, DuckDB skips it in a query of totals.
select distinct user_key from (
with population as (
    select count(*) as users from (
        select user_key from _store.ratings
        union
        select source_key as user_key from _store.edges
        union
        select target_key as user_key from _store.edges
    ) as users
),

-- Whoever blocks most people says nothing about any one of them.
-- It is a join here, since Spark cannot take a subquery in QUALIFY.
choosy as (
    select source_key
    from _store.edges
    where weight < 0
    group by source_key
    having count(*) <= (select population.users / 2 from population)
),

blocks as (
    select edges.source_key, edges.target_key
    from _store.edges as edges
    semi join choosy on edges.source_key = choosy.source_key
    where edges.weight < 0
),

follows as (
    select source_key, target_key from _store.edges as edges where weight > 0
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

camps as (
    select user_key, source_key, side from first_hand
    union
    select first_hand.user_key, follows.source_key, first_hand.side
    from follows
    inner join first_hand on follows.target_key = first_hand.source_key
    where follows.source_key <> first_hand.user_key
)

select user_key from camps group by user_key having sum(side) < 0
) as found
) as widely on facts.user_key = widely.user_key;

comment on view users is 'One row per user with a rating or an edge in the current data.';
comment on column users.user_id is 'The id, as text.';
comment on column users.ratings is 'How many ratings the user gave.';
comment on column users.mean is 'Their mean. NULL without any.';
comment on column users.stddev is 'Their sample standard deviation. NULL with fewer than two.';
comment on column users.trusts is 'How many users this one trusts.';
comment on column users.distrusts is 'How many users this one distrusts.';
comment on column users.trusted_by is 'How many users trust this one.';
comment on column users.distrusted_by is 'How many users distrust this one.';
comment on column users.widely_distrusted is 'Whether so many distrust this user that the default rankers give it no weight.';
