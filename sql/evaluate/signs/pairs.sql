-- One row per edge, with its two ends alone.
-- Inputs: edges
select source_key, target_key from {{ edges }} as edges
