{% from "data/reading/macros.sql" import all_cells %}
-- One row per line or row of the files that Spark reads, as columns c0, c1, ..., with its `line` from 1.
-- Inputs: files
-- Settings: width
select {{ all_cells(width) }}, row_number() over (order by file_path, file_block_start, place) as line
from {{ files }}
