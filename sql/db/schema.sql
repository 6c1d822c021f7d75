-- Alembic keeps its version table here, so it must exist before the first migration.
create schema if not exists _store
