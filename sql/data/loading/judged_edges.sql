-- One row per list, source and target: the latest statement, and its `fate`.
-- With `before`, only what was stated before that time counts, and what has no time if `keep_undated`.
with latest as (
    select list, source_key, target_key, stated_weight, stated_at
    from _store.statements
{% if before is defined and before %}
    where
        stated_at < cast('{{ before.isoformat(" ") }}' as timestamp)
{% if keep_undated is defined and keep_undated %}
        or stated_at is null
{% endif %}
{% endif %}
    qualify
        row_number() over (
            partition by source_key, target_key, list order by stated_at desc nulls last, position desc
        ) = 1
),

blocked as (
    select source_key, target_key from latest where list = 'distrust' and abs(stated_weight) > {{ ZERO }}
)

select
    latest.source_key,
    latest.target_key,
    latest.stated_weight,
    latest.stated_at,
    case
        when latest.source_key = latest.target_key then 'self'
        when abs(latest.stated_weight) <= {{ ZERO }} then 'zero'
        when latest.list = 'trust' and blocked.source_key is not null then 'overlap'
        else 'stands'
    end as fate
from latest
left join blocked on latest.source_key = blocked.source_key and latest.target_key = blocked.target_key
