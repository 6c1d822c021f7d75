-- One row per known rating, with a vote of 1.
-- Inputs: known
select *, 1e0 as vote from {{ known }} as known
