-- One row per pair, all with the top score.
-- Inputs: pairs
select source_key, target_key, 1e0 as score from {{ pairs }} as pairs
