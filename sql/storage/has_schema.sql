-- One row if the database is one of ours.
select table_name from duckdb_tables() where schema_name = '_store' and table_name = 'alembic_version'
