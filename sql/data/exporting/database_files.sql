-- One row per open database file.
select path from duckdb_databases() where path is not null
