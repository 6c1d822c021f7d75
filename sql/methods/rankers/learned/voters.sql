{% set hints = ["join order as written"] %}
{% from "methods/rankers/macros.sql" import exact %}
-- One row per user of the batch, rater and role in which the rater's likes are evidence. Each role divides 1 among
-- its strongest raters. Whoever the user blocked has no other role, and the widely distrusted need direct trust.
-- The roles are 1 co-rater, 2 trusted, 3 blocked, 4 trusted through others and 5 distrusted through others.
-- Inputs: profiles, sample, raters, stated, links
-- Settings: keep
with stated as (
    select user_key, rater_key, weight, trust from {{ stated }} as stated
),

shared as (
    select own.user_key, sample.user_key as rater_key, sum(own.rarity) as weight
    from {{ sample }} as sample
    inner join (select * from {{ profiles }} where is_liked) as own on sample.item_key = own.item_key
    where sample.finds_co_rater and sample.user_key <> own.user_key
    group by own.user_key, sample.user_key
),

roles as (
    select user_key, rater_key, weight, 1::tinyint as role
    from shared
    anti join (select * from stated where stated.weight < 0) as blocked using (user_key, rater_key)
    union all
    select user_key, rater_key, abs(weight) as weight, if(weight > 0, 2, 3)::tinyint as role
    from stated
    where trust > 0 or weight < 0
    union all
    select user_key, rater_key, trust + distrust as weight, if(trust > 0, 4, 5)::tinyint as role
    from {{ links }} as links
    anti join stated using (user_key, rater_key)
    where trust + distrust > 0
),

strongest as (
    select
        roles.user_key,
        roles.role,
        unnest(arg_max(roles.rater_key, roles.weight * raters.damping, {{ keep }})) as rater_key,
        unnest(max(roles.weight * raters.damping, {{ keep }})) as score
    from roles
    inner join {{ raters }} as raters on roles.rater_key = raters.rater_key
    where raters.likes > 0 and (roles.role = 2 or not raters.is_distrusted)
    group by roles.user_key, roles.role
)

select
    user_key,
    rater_key,
    role,
    {{ exact("score / sum(%s) over (partition by user_key, role)" % exact("score")) }} as weight
from strongest
