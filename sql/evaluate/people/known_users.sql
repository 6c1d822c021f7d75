-- One row per user that a fold could list.
-- Inputs: known
select distinct unnest([source_key, target_key]) as item_key from {{ known }} as known
