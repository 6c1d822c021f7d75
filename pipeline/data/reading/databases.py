"""Reads a table or a query from the user's own database."""

from dataclasses import replace
from pathlib import Path

import sqlalchemy

from ...core import TrustrecError, call
from ...db.queries import reads_as_query
from ..user_database import UserDatabase
from .cells import Cells
from .request import Request
from .text import from_rows
from .unpack import choose_part

BATCH_ROWS = 10_000


def from_database(address: str | Path, request: Request, folder: Path) -> Cells:
    """Takes a URL, or the path of an SQLite file."""
    if isinstance(address, str) and address.lower().startswith(("http:", "https:", "ftp:", "s3:", "gs:", "file:")):
        raise TrustrecError(
            "Only database URLs are read. Download the file and pass its path, "
            f"or get a public data set with {call('fetch')}."
        )
    database = UserDatabase(address)
    if database.file and not database.file.is_file():
        raise TrustrecError(f"There is no SQLite file {database.url.database or ''}. Check the path.")
    # Nothing is committed, so a query cannot change the source.
    with database.connected("read", "Check the URL, and the table or query.") as connection:
        if database.file:
            connection.exec_driver_sql("pragma query_only = on")
        name, statement = _statement(connection, database.label, request)
        with connection.execute(statement.execution_options(yield_per=BATCH_ROWS)) as rows:
            cells = from_rows(f"{database.label} ({name})", "database", rows, list(rows.keys()), request, folder)
            return replace(cells, paths=(database.file,) if database.file else ())


def _statement(connection: sqlalchemy.Connection, label: str, request: Request) -> tuple[str, sqlalchemy.Executable]:
    part = request.part
    if part and (reads_as_query(part) or part.lower().lstrip().startswith(("table ", "--", "/*"))):
        return "query", sqlalchemy.text(part.replace(":", r"\:"))
    schema, _, table = (part or "").rpartition(".")
    inspector = sqlalchemy.inspect(connection)
    if not part or not inspector.has_table(table, schema or None):
        tables = [*inspector.get_table_names(), *inspector.get_view_names()]
        schema, table = "", choose_part(label, "table", tables, part, request)
    everything = sqlalchemy.select(sqlalchemy.text("*"))
    return part or table, everything.select_from(sqlalchemy.table(table, schema=schema or None))
