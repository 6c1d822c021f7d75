-- One row per user who is the source of a pair.
-- Inputs: pairs
select distinct source_key as user_key from {{ pairs }} as pairs
