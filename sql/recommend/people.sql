{% set hints = ["join order as written"] %}
{% macro people(number) -%}
{{ number }} || if({{ number }} = 1, ' person', ' people')
{%- endmacro %}
-- One row per user and rank, with the reason in words. The counts are taken from the edges as they stand.
-- Inputs: lists
with follows as not materialized (
    select source_key, target_key from _store.edges where weight > 0
),

friends as (
    select paths.user_key, paths.item_key, count(*) as friends
    from (
        select lists.user_key, lists.item_key, follows.target_key as friend_key
        from follows
        inner join {{ lists }} as lists on follows.source_key = lists.user_key
    ) as paths
    inner join follows on paths.friend_key = follows.source_key and paths.item_key = follows.target_key
    group by paths.user_key, paths.item_key
),

followed as (
    select target_key, count(*) as followers from follows group by target_key
)

select
    ids.user_id,
    lists.rank,
    lists.item_id as target_id,
    lists.score,
    case
        when follows.source_key is not null
            then concat_ws('; ', 'follows you', 'followed by ' || {{ people("friends.friends") }} || ' you follow')
        when friends.friends > 0 then 'followed by ' || {{ people("friends.friends") }} || ' you follow'
        when lists.basis <> 'popularity' then 'followed by people who follow the same people as you'
        else 'followed by ' || {{ people("followed.followers") }}
    end as reason
from {{ lists }} as lists
inner join _store.user_keys as ids on lists.user_key = ids.user_key
left join friends on lists.user_key = friends.user_key and lists.item_key = friends.item_key
left join follows on lists.user_key = follows.target_key and lists.item_key = follows.source_key
left join followed on lists.item_key = followed.target_key
order by ids.user_id, lists.rank
