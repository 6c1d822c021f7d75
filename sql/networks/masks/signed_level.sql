{% from "networks/macros.sql" import each, any_bit %}
-- One row per verdict, block and user one hop beyond the frontier.
-- Inputs: frontier, trust, distrust, seen
with arrived as (
    select
        coalesce(trust.block, distrust.block) as block,
        coalesce(trust.user_key, distrust.user_key) as user_key,
        {{ each("coalesce(trust.word_#, 0) as trust_#") }},
        {{ each("coalesce(distrust.word_#, 0) as distrust_#") }}
    from {{ trust }} as trust
    full join {{ distrust }} as distrust on trust.block = distrust.block and trust.user_key = distrust.user_key
),

compared as (
    select arrived.*, {{ each("coalesce(seen.word_#, 0) as seen_#") }}
    from arrived
    left join {{ seen }} as seen on arrived.block = seen.block and arrived.user_key = seen.user_key
),

-- The first edges to reach a user decide. A distrust edge that comes later only marks the user as opposed.
level as (
    select 'trusted' as verdict, block, user_key, {{ each("trust_# & (~(distrust_# | seen_#)) as word_#") }} from compared
    union all
    select 'distrusted', block, user_key, {{ each("distrust_# & (~(trust_# | seen_#))") }} from compared
    union all
    select 'conflicted', block, user_key, {{ each("trust_# & distrust_# & (~seen_#)") }} from compared
    union all
    select 'opposed', block, user_key, {{ each("distrust_# & seen_#") }} from compared
)

select
    verdict,
    (select max(frontier.hops) + 1 from {{ frontier }} as frontier) as hops,
    block,
    user_key,
    {{ each("word_#") }}
from level
where {{ any_bit("word_#") }}
