-- One row per table of `_store` whose rows, deleted ones included, fit into one row group.
select table_name as name
from duckdb_tables()
where
    database_name = current_database() and schema_name = '_store'
    and estimated_size between 1 and 122880
    and regexp_full_match(table_name, '\w+')
