{% from "networks/macros.sql" import each, any_bit %}
{# Where distrust travels, only a later level can oppose a trusted user, so the last level needs no check. #}
{% set farthest = horizon - 1 if network.has_distrust else horizon %}
-- One row per verdict, level, block and user of a finished search, as `_store.masks` holds it.
-- A user who is trusted and also opposed is doubted. `debugged` drops such users, as does `signed` under the rule `any`.
-- Inputs: levels
-- Settings: network, horizon
with doubts as (
    select block, user_key, {{ each("bit_or(word_#) as doubt_#") }}
    from {{ levels }} as levels
    where verdict = 'opposed'
    group by block, user_key
),

verdicts as (
    select verdict, hops, block, user_key, {{ each("word_# & (~coalesce(doubt_#, 0)) as word_#") }}
    from {{ levels }} as levels
    left join doubts using (block, user_key)
    where verdict = 'trusted' and hops <= {{ farthest }}
    union all
    select 'doubted', hops, block, user_key, {{ each("word_# & doubt_#") }}
    from {{ levels }} as levels
    inner join doubts using (block, user_key)
    where verdict = 'trusted' and hops <= {{ farthest }}
    union all
    select * from {{ levels }} as levels
    where verdict in ('distrusted', 'conflicted') or (verdict = 'trusted' and hops > {{ farthest }})
)

select '{{ network.search }}' as search, verdicts.* from verdicts where {{ any_bit("word_#") }}
