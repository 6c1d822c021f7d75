"""Alembic only writes the SQL. The engine runs it, in one transaction on its own connection."""

from alembic import context

context.configure(dialect_name="sqlite", version_table_schema="_store", version_table_pk=False)
context.run_migrations()
