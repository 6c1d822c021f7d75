-- One row: how many edges go, and how many of those that were named are not there.
-- Inputs: named, gone
with removed as (
    select distinct source_key, target_key from {{ gone }} as gone
)

select (select count(*) from removed) as removed, count(*) as absent
from {{ named }} as named
anti join removed on named.source_key = removed.source_key and named.target_key = removed.target_key
