-- One row: what was dropped on the way from statements to edges.
select
    (select count(*) from _store.statements) - count(*) as repeats,
    count(*) filter (where fate = 'self') as self_edges,
    count(*) filter (where fate = 'zero') as zero_weights,
    count(*) filter (where fate = 'overlap') as "overlaps",
    (select coalesce(max(stated_weight / weight), 1) from _store.edges) as divisor
from judged_edges
