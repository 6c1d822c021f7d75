{% set hints = ["join order as written"] %}
{% from "methods/rankers/macros.sql" import exact %}
{% from "methods/lists/macros.sql" import best %}
{# Tuned on holdout:0.2 of FilmTrust, Ciao and Epinions, seeds 100 to 105. #}
{% set co_raters, rarity, damping = 200, 0.3, 0.7 %}
{% set trusted_share, trusted_shrinkage, crowd_share = 0.4, 3, 0.1 %}
{# A rater of few items weighs more in each. #}
{% macro damped(weight) -%}
{{ exact("%s / power(raters.ratings + 5, %s)" % (weight, damping | double)) }}
{%- endmacro %}
{% macro part_of(share, shrinkage) -%}
{{ exact("%s * score / (sum(score) over (partition by user_key) + %s)" % (share | double, shrinkage)) }}
{%- endmacro %}
-- One row per user of the batch, rater and role in which the rater has a weight, and one for the crowd of all raters.
-- Three groups each divide a share among themselves: the nearest co-raters (1), trusted raters, and all raters.
-- Every step leaves out the raters that the user blocked, as if they had rated nothing. The widely distrusted count
-- only where the user trusts them directly.
-- Inputs: users, known, items, raters, queues, stated, links
-- Settings: most, sample
with stated as (
    select user_key, rater_key, weight, trust from {{ stated }} as stated
),

blocked as (
    select user_key, rater_key, ratings > {{ most }} as is_prolific
    from {{ raters }}
    inner join stated using (rater_key)
    where weight < 0 and not is_distrusted
),

crowd as (
    select
        users.user_key,
        {% set size = "(select count(*) from %s where not is_distrusted) - count(blocked.rater_key)" % raters %}
        {{ exact("%s / greatest(%s, 1)" % (crowd_share | double, size)) }} as weight
    from {{ users }} as users
    left join blocked on users.user_key = blocked.user_key
    group by users.user_key
),

-- The user's own word on a rater stands, whatever the network makes of it.
trust as (
    select user_key, rater_key, trust, true as is_stated from stated where trust > 0
    union all
    select user_key, rater_key, trust, false as is_stated
    from {{ links }} as links
    anti join stated using (user_key, rater_key)
    where trust > 0
),

trusted as (
    select trust.user_key, trust.rater_key, {{ damped("trust.trust") }} as score
    from {{ raters }} as raters
    inner join trust on raters.rater_key = trust.rater_key
    where trust.is_stated or not raters.is_distrusted
),

rated as (
    select user_key, item_key from {{ known }} as known where user_key in (select users.user_key from {{ users }} as users)
),

-- Only the user's own items matter here, and those are far fewer than a prolific rater's.
blocked_ratings as (
    select user_key, item_key, count(*) as ratings
    from (
        select blocked.user_key, known.item_key
        from {{ known }} as known
        inner join (select * from blocked where not is_prolific) as blocked on known.user_key = blocked.rater_key
        union all
        select suspects.user_key, suspects.item_key
        from {{ known }} as known
        inner join (
            select * from rated inner join (select * from blocked where is_prolific) as blocked using (user_key)
        ) as suspects on known.user_key = suspects.rater_key and known.item_key = suspects.item_key
    ) as found
    group by user_key, item_key
),

-- A blockbuster finds only the first raters in its queue. Those whom the user blocked give up their places.
blocked_places as (
    select user_key, item_key, count(*) as places
    from (
        select blocked.user_key, queues.item_key
        from {{ queues }} as queues
        inner join blocked on queues.user_key = blocked.rater_key
        qualify queues.place - row_number() over (partition by blocked.user_key, queues.item_key order by queues.place)
            < {{ sample }}
    ) as ahead
    group by user_key, item_key
),

-- Sharing a rare item tells more than sharing a popular one.
own as materialized (
    select
        rated.user_key,
        rated.item_key,
        items.ratings - coalesce(blocked_ratings.ratings, 0) > {{ most }} as is_blockbuster,
        {{ sample }} + coalesce(blocked_places.places, 0) as last_place,
        {{ exact("power(items.ratings - coalesce(blocked_ratings.ratings, 0), -%s)" % (rarity | double)) }} as rarity
    from {{ items }} as items
    inner join rated on items.item_key = rated.item_key
    left join blocked_ratings on rated.user_key = blocked_ratings.user_key and rated.item_key = blocked_ratings.item_key
    left join blocked_places on rated.user_key = blocked_places.user_key and rated.item_key = blocked_places.item_key
),

met as (
    select own.user_key, known.user_key as rater_key, own.rarity
    from {{ known }} as known
    inner join (select * from own where not is_blockbuster) as own on known.item_key = own.item_key
    union all
    select own.user_key, front.user_key as rater_key, own.rarity
    from (select * from {{ queues }} where place <= (select max(last_place) from own)) as front
    inner join (select * from own where is_blockbuster) as own on front.item_key = own.item_key
    where front.place <= own.last_place
),

shared as (
    select user_key, rater_key, sum(rarity) as rarity from met where rater_key <> user_key group by user_key, rater_key
),

-- A rater with very many items may be a bot, and would bring them all into every list.
alike as materialized (
    select shared.user_key, shared.rater_key, {{ damped("shared.rarity") }} as score
    from shared
    inner join {{ raters }} as raters on shared.rater_key = raters.rater_key
    anti join blocked on shared.user_key = blocked.user_key and shared.rater_key = blocked.rater_key
    where raters.ratings <= {{ most }} and not raters.is_distrusted
),

nearest as (
    {{ best("alike", "user", "rater_key", co_raters) | indent }}
)

select user_key, null::integer as rater_key, weight, 'crowd' as role from crowd
union all
select user_key, rater_key, -crowd.weight as weight, 'blocked' as role from blocked inner join crowd using (user_key)
union all
select user_key, rater_key, {{ part_of(trusted_share, trusted_shrinkage) }} as weight, 'trusted' as role from trusted
union all
select user_key, rater_key, {{ part_of(1, 0) }} as weight, 'co-rater' as role from nearest
