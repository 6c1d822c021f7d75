-- One row if any value is not 1.
-- Inputs: given
select value from {{ given }} as given where value <> 1 limit 1
