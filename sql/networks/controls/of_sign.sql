-- One row per trust edge, or per distrust edge.
-- Inputs: edges
-- Settings: sign
select source_key, target_key, weight, stated_weight, stated_at from {{ edges }} as edges where sign(weight) = {{ sign }}
