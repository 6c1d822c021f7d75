-- One row: the database's file, and the statements that give a shell this connection's limits and spill folder.
select
    (select path from duckdb_databases() where database_name = current_database()) as path,
    string_agg(format('set {} = ''{}'';', name, replace(value, '''', '''''')), ' ') as statements
from duckdb_settings()
where name in ('memory_limit', 'threads', 'temp_directory')
