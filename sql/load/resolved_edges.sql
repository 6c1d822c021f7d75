-- One row per source and target: the edge that stands, in the columns of _store.edges.
-- With `before`, only what was stated before that time counts, and what has no time if `keep_undated`.
with stated as (
    select list, position, source_key, target_key, stated_weight, stated_at
    from _store.statements
{% if before is defined and before %}
    where stated_at < timestamp '{{ before.strftime("%Y-%m-%d %H:%M:%S.%f") }}'
{% if keep_undated is defined and keep_undated %}
        or stated_at is null
{% endif %}
{% endif %}
),

latest as (
    select list, source_key, target_key, stated_weight, stated_at
    from stated
    qualify row_number() over (
        partition by list, source_key, target_key order by stated_at desc nulls last, position desc
    ) = 1
),

-- A pair in both lists is distrust.
standing as (
    select source_key, target_key, stated_weight, stated_at
    from latest
    where source_key <> target_key and abs(stated_weight) > 1e-9
    qualify row_number() over (partition by source_key, target_key order by list) = 1
),

largest as (
    select greatest(max(abs(stated_weight)), 1) as size from standing
)

select
    standing.source_key,
    standing.target_key,
    standing.stated_weight / largest.size as weight,
    standing.stated_weight,
    standing.stated_at
from standing
cross join largest
