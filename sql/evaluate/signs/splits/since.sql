-- One row per edge that was stated at or after the cut.
-- Inputs: edges
-- Settings: cut
select * from {{ edges }} as edges where stated_at >= timestamp '{{ cut.isoformat(" ") }}'
