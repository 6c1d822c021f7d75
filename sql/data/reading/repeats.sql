-- One row: how many rows repeat an earlier row's id in one field.
-- Inputs: given
-- Settings: field
select count(*) - count(distinct {{ field }}) as repeats from {{ given }} as given
