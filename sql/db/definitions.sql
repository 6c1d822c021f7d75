-- One row per index of the `indexed` tables, then one per `emptied` table, as the migrations made them.
select 'index' as kind, '"' || replace(index_name, '"', '""') || '"' as name, sql as statement
from duckdb_indexes()
where database_name = current_database() and schema_name = '_store' and list_contains($indexed, table_name)
union all
select 'table' as kind, table_name as name, sql as statement
from duckdb_tables()
where database_name = current_database() and schema_name = '_store' and list_contains($emptied, table_name)
order by kind, name
