{% from "report/compare/macros.sql" import exact_sum %}
-- One row per pair of methods and unit, with the sums of its edges' shares. A `user` is a source, and an `item` a target.
-- Inputs: a, b, pairs
-- Settings: unit
with {% for side, shares in [("a", a), ("b", b)] %}side_{{ side }} as (
    select
        position,
        {{ unit }}_key as unit_key,
        count(*) as edges,
        {{ exact_sum("auc") }} as auc,
        {{ exact_sum("macro_f1") }} as macro_f1,
        sum(accuracy)::double as accuracy
    from {{ shares }} as shares
    group by position, {{ unit }}_key
){{ ", " if not loop.last }}
{% endfor %}

select
    pairs.pair,
    0 as segment,
    side_a.edges as cases,
    side_a.edges as cases_a,
    side_a.edges as cases_b,
    if(side_a.auc is null, 0, side_a.edges)::double as shared,  -- edges of one sign allow no test
    side_a.auc as auc_a,
    side_b.auc as auc_b,
    side_a.macro_f1 as macro_f1_a,
    side_b.macro_f1 as macro_f1_b,
    side_a.accuracy as accuracy_a,
    side_b.accuracy as accuracy_b
from {{ pairs }} as pairs
inner join side_a on pairs.position_a = side_a.position
inner join side_b on pairs.position_b = side_b.position and side_a.unit_key = side_b.unit_key
