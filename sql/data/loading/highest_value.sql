-- One row: a table's highest rating.
-- Inputs: given
select max(value) as value from {{ given }} as given
