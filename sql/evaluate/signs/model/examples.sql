-- One row per edge that the model learns from.
-- Inputs: edges
-- Settings: most
select source_key, target_key, sign, draw from {{ edges }} as edges order by draw, source_key, target_key limit {{ most }}
