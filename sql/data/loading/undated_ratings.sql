-- One row per rating, with the column of times that was left out of the sort.
-- Inputs: keyed
select *, cast(null as timestamp) as rated_at from {{ keyed }} as keyed
