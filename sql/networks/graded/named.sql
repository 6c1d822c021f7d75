-- One row per pair of a graded network, as `_store.graded` holds it.
-- Inputs: pairs
-- Settings: network
select '{{ network }}' as network, source_key, target_key, hops, weight from {{ pairs }} as pairs
