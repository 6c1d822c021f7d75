-- One row: the counts of _store.dataset.
select
    (select count(*) from _store.ratings) as ratings,
    count(*) filter (where weight > 0) as trust_edges,
    count(*) filter (where weight < 0) as distrust_edges
from _store.edges
