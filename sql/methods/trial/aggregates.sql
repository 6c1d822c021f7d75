-- One row per aggregate function. The parser knows two more than the catalogue.
select function_name from duckdb_functions() where function_type = 'aggregate'
union
select unnest(['percentile_cont', 'percentile_disc'])
