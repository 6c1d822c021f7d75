{% from "report/compare/macros.sql" import exact_sum %}
-- One row per pair of rankers, segment and unit, with the sums of its scores.
-- A user's cases are that user's lists, one for each fold. An item's are its shares of lists.
-- Inputs: scores, pairs, segments
-- Settings: unit, run_a, run_b
with totals as (
    select
        scores.run_id,
        run_methods.position,
        run_segments.segment_bit,
        scores.{{ unit }}_key as unit_key,
        {{ exact_sum("scores.lists") }} as lists,
        {{ exact_sum("scores.ndcg") }} as ndcg,
        {{ exact_sum("scores.recall") }} as recall
    from {{ scores }} as scores
    inner join _store.run_methods on scores.run_id = run_methods.run_id and scores.method = run_methods.method
    inner join _store.run_segments on scores.run_id = run_segments.run_id and scores.segment = run_segments.segment
    where scores.run_id in ({{ run_a }}, {{ run_b }})
    group by scores.run_id, run_methods.position, run_segments.segment_bit, scores.{{ unit }}_key
),

side_a as (
    select pairs.pair, pairs.position_b, segments.segment, segments.bit_b, totals.*
    from totals
    inner join {{ pairs }} as pairs on totals.position = pairs.position_a
    inner join {{ segments }} as segments on totals.segment_bit = segments.bit_a
    where totals.run_id = {{ run_a }}
)

select
    a.pair,
    a.segment,
    a.lists as cases,
    a.lists as cases_a,
    a.lists as cases_b,
    a.lists as shared,
    a.ndcg as ndcg_a,
    b.ndcg as ndcg_b,
    a.recall as recall_a,
    b.recall as recall_b
from side_a as a
inner join totals as b on a.position_b = b.position and a.bit_b = b.segment_bit and a.unit_key = b.unit_key
where b.run_id = {{ run_b }}
