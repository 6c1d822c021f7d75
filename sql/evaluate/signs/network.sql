-- One row per pair that a network reaches. The score is its weight, which is NULL for a dropped pair.
-- Inputs: weights
select source_key, target_key, weight as score from {{ weights }} as weights
