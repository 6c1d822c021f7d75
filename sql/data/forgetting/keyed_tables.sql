-- One row per stored table that has users' keys, with those columns.
select columns.schema_name || '.' || columns.table_name as name, list(columns.column_name) as keys
from duckdb_columns() as columns
inner join duckdb_tables() as tables on columns.table_oid = tables.table_oid
where
    columns.database_name = current_database() and list_contains($schemas, columns.schema_name)
    and list_contains($keys, columns.column_name)
group by name
order by name
