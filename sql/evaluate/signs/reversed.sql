-- One row per pair, with its ends swapped.
-- Inputs: pairs
select pairs.target_key as source_key, pairs.source_key as target_key from {{ pairs }} as pairs
