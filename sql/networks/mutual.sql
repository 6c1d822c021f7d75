-- One row: whether an edge and its reverse are one statement. A mirror image has the position of its original,
-- and a table that lists each friendship both ways leaves next to no trust edge unreturned.
with unreturned as (
    select edges.source_key
    from _store.edges
    anti join _store.edges as reverse on edges.source_key = reverse.target_key and edges.target_key = reverse.source_key
    where edges.weight > 0
)

select
    exists (select 1 from _store.statements group by list, position having count(*) > 1)
    or coalesce(
        mutual, (select count(*) from unreturned) <= 0.05 * (select count(*) from _store.edges where edges.weight > 0)
    ) as mutual
from _store.dataset
