{% from "report/compare/macros.sql" import addable %}
-- One row per pair of rankers, segment and user. The cases are the user's lists, one per fold, and the totals NDCG.
-- Settings: run_id, pairs, segments
with pairs as (
    {% for first, second in pairs %}
    {{ "union all" if not loop.first }}
    select {{ loop.index0 }} as pair, {{ first }} as position_a, {{ second }} as position_b
    {% endfor %}
),

segments as (
    {% for bit in segments %}
    {{ "union all" if not loop.first }}
    select {{ loop.index0 }} as segment, {{ bit }}::bigint as segment_bit
    {% endfor %}
),

scores as (
    select
        run_methods.position,
        segments.segment,
        scored.user_key,
        count(*) as lists,
        sum({{ addable("scored.ndcg", 128) }}) as ndcg
    from _store.list_scores as scored
    inner join _store.run_methods on scored.run_id = run_methods.run_id and scored.method = run_methods.method
    inner join _store.run_segments on scored.run_id = run_segments.run_id and scored.segment = run_segments.segment
    inner join segments on run_segments.segment_bit = segments.segment_bit
    where scored.run_id = {{ run_id }}
    group by run_methods.position, segments.segment, scored.user_key
)

select
    pairs.pair,
    a.segment,
    a.lists::double as cases,
    a.lists::double as cases_a,
    a.lists::double as cases_b,
    a.lists::double as shared,
    a.ndcg as total_a,
    b.ndcg as total_b
from pairs
inner join scores as a on pairs.position_a = a.position
inner join scores as b on pairs.position_b = b.position and a.segment = b.segment and a.user_key = b.user_key
