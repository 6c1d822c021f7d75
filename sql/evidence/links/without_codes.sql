-- One row per pair, where no network is read as bits.
-- Inputs: pairs
select pairs.*, 0::bigint as code from {{ pairs }} as pairs
