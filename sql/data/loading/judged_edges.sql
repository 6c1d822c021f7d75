-- One row per input, source and target: the latest statement, its weight from -1 to 1, and its `fate`.
-- Trust and distrust are rescaled separately. An edge from a table without weights is 1 or -1 regardless.
-- Inputs: statements
with latest as (
    select list, source_key, target_key, stated_weight, stated_at, coalesce(unweighted, false) as unweighted
    from {{ statements }} as statements
    qualify
        row_number() over (
            partition by source_key, target_key, list order by stated_at desc nulls last, position desc
        ) = 1
),

divisors as (
    select
        max(abs(stated_weight)) filter (where list = 'trust') as trust_divisor,
        max(abs(stated_weight)) filter (where list = 'distrust') as distrust_divisor
    from latest
    where source_key <> target_key and abs(stated_weight) > 1 + {{ ZERO }}
),

blocked as (
    select source_key, target_key from latest where list = 'distrust' and abs(stated_weight) > {{ ZERO }}
)

select
    latest.source_key,
    latest.target_key,
    latest.stated_weight / case
        when latest.unweighted then 1
        when latest.list = 'trust' then coalesce(divisors.trust_divisor, 1)
        else coalesce(divisors.distrust_divisor, 1)
    end as weight,
    latest.stated_weight,
    latest.stated_at,
    divisors.trust_divisor,
    divisors.distrust_divisor,
    case
        when latest.source_key = latest.target_key then 'self'
        when abs(latest.stated_weight) <= {{ ZERO }} then 'zero'
        when latest.list = 'trust' and blocked.source_key is not null then 'overlap'
        else 'stands'
    end as fate
from latest
cross join divisors
left join blocked on latest.source_key = blocked.source_key and latest.target_key = blocked.target_key
