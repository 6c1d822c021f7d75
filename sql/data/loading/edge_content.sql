-- One row per edge and per statement that a time split could see, as digest.sql takes them.
-- Without any dated statement the edges say it all. The value holds a weight in 52 bits, and the kind of row.
with rescaled as (
    select distinct list from _store.statements where abs(stated_weight) > 1
),

history as (
    select list, source_key, target_key, stated_weight, stated_at, unweighted
    from _store.statements
    where source_key <> target_key and (select count(stated_at) from _store.statements) > 0
    qualify row_number() over (partition by source_key, target_key, list, stated_at order by position desc) = 1
),

content as (
    select 0 as kind, source_key, target_key, weight, stated_at from _store.edges
    union all
    select
        if(history.list = 'trust', 1, 2) + if(history.unweighted and rescaled.list is not null, 2, 0) as kind,
        history.source_key,
        history.target_key,
        history.stated_weight / (1 + abs(history.stated_weight)) as weight,
        history.stated_at
    from history
    left join rescaled on history.list = rescaled.list
)

select
    source_key as first_key,
    target_key as second_key,
    cast(weight * 4503599627370496e0 as bigint) * 8 + kind as value,
    stated_at as time
from content
