{% from "data/reading/macros.sql" import all_cells %}
-- One row per row at the top of a table that Spark has numbered.
-- Inputs: rows
-- Settings: width, most
select {{ all_cells(width) }} from {{ rows }} as numbered where line <= {{ most }} order by line
