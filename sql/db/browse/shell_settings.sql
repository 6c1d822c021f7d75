-- One row: the statements that give a shell this connection's limits.
select string_agg(format('set {} = ''{}'';', name, value), ' ') as statements
from duckdb_settings()
where name in ('memory_limit', 'threads')
