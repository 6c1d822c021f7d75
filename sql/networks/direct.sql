-- One row per edge of the sources.
-- Inputs: edges, sources
select
    source_key,
    target_key,
    1 as hops,
    if(weight > 0, 'trusted', 'distrusted') as verdict,
    weight,
    false as expanded
from {{ edges }} as edges
where source_key in (select sources.user_key from {{ sources }} as sources)
