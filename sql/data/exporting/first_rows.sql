-- One row per row of the query, up to a limit.
-- Inputs: rows
-- Settings: most
select * from {{ rows }} as exported
limit {{ most }}
