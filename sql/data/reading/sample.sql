{% from "data/reading/macros.sql" import all_cells %}
-- One row per row at the top of a table.
-- Inputs: cells
-- Settings: width, most
select {{ all_cells(width) }} from {{ cells }} as cells limit {{ most }}
