{% from "networks/macros.sql" import each, any_bit %}
-- One row per block and user whom trust edges first reach one hop beyond the frontier.
-- Inputs: frontier, trust, seen
with level as (
    select
        'trusted' as verdict,
        (select max(frontier.hops) + 1 from {{ frontier }} as frontier) as hops,
        trust.block,
        trust.user_key,
        {{ each("trust.word_# & (~coalesce(seen.word_#, 0)) as word_#") }}
    from {{ trust }} as trust
    left join {{ seen }} as seen on trust.block = seen.block and trust.user_key = seen.user_key
)

select * from level where {{ any_bit("word_#") }}
