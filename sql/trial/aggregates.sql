-- One row per aggregate function.
select distinct function_name from duckdb_functions() where function_type = 'aggregate'
