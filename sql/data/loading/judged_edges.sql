-- One row per input, source and target: the latest statement, its weight from -1 to 1, and its `fate`.
-- Trust and distrust are rescaled separately. An edge from a table without weights is 1 or -1 regardless.
-- Inputs: latest
with latest as (
    select * from {{ latest }} as given
),

divisors as (
    select list, max(abs(stated_weight)) as divisor
    from latest
    where source_key <> target_key and abs(stated_weight) > 1 + {{ ZERO }}
    group by list
),

blocked as (
    select source_key, target_key from latest where list = 'distrust' and abs(stated_weight) > {{ ZERO }}
)

select
    latest.list,
    latest.source_key,
    latest.target_key,
    latest.stated_weight / if(latest.unweighted, 1, coalesce(divisors.divisor, 1)) as weight,
    latest.stated_weight,
    latest.stated_at,
    divisors.divisor,
    case
        when latest.source_key = latest.target_key then 'self'
        when abs(latest.stated_weight) <= {{ ZERO }} then 'zero'
        when latest.list = 'trust' and blocked.source_key is not null then 'overlap'
        else 'stands'
    end as fate
from latest
left join divisors on latest.list = divisors.list
left join blocked on latest.source_key = blocked.source_key and latest.target_key = blocked.target_key
