-- One row per row given, in a stored table.
-- Inputs: rows
-- Settings: table
create table {{ table }} as
select * from {{ rows }} as given
