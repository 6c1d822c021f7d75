-- Format 0001 divided trust and distrust by one number, so that beside weights of up to 100 a block became -0.01.
-- These are the edges whose weight differs when each of the two is rescaled alone.
with latest as (
    select list, source_key, target_key, stated_weight
    from _store.statements
    where source_key <> target_key
    qualify
        row_number() over (
            partition by source_key, target_key, list order by stated_at desc nulls last, position desc
        ) = 1
),

divisors as (
    select list, if(max(abs(stated_weight)) > 1 + 1e-9, max(abs(stated_weight)), 1) as divisor
    from latest
    group by list
),

rescaled as (
    select latest.source_key, latest.target_key, latest.stated_weight / divisors.divisor as weight
    from latest
    inner join divisors on latest.list = divisors.list
    where abs(latest.stated_weight) > 1e-9
    qualify row_number() over (partition by latest.source_key, latest.target_key order by latest.list) = 1
)

select
    rescaled.source_key,
    rescaled.target_key,
    rescaled.weight,
    'Corrected the weights of the edges: trust and distrust are now rescaled separately. The stored networks were '
    || 'removed, and stored runs are marked as of earlier data.' as note
from rescaled
inner join _store.edges on rescaled.source_key = edges.source_key and rescaled.target_key = edges.target_key
where rescaled.weight <> edges.weight
