-- One row per edge, as `_store.graded` holds it.
-- Inputs: reached
select 'direct' as network, source_key, target_key, hops, weight from {{ reached }} as reached
