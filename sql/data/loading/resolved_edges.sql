-- One row per source and target: the edge that stands, in the columns of _store.edges.
-- It takes the settings of judged_edges.sql, or the name of a relation that is `judged` already.
with judged as (
{% if judged is defined %}
    select * from {{ judged }}
{% else %}
{% include "data/loading/judged_edges.sql" %}

{% endif %}
),

standing as (
    select source_key, target_key, stated_weight, stated_at from judged where fate = 'stands'
),

largest as (
    select case when max(abs(stated_weight)) > 1 + {{ ZERO }} then max(abs(stated_weight)) else 1 end as divisor
    from standing
)

select
    standing.source_key,
    standing.target_key,
    standing.stated_weight / largest.divisor as weight,
    standing.stated_weight,
    standing.stated_at
from standing
cross join largest
order by standing.source_key, standing.target_key
