-- One row per pair that needs counts.
-- Inputs: examples, asked
select source_key, target_key from {{ examples }} as examples
union distinct
select source_key, target_key from {{ asked }} as asked
