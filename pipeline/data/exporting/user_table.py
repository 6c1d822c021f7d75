"""Replaces the rows of a table in the user's own database. The table itself stays, with its indexes and grants."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import PurePath
from typing import Any

import sqlalchemy as sa
lazy from psycopg.sql import SQL, Identifier

from ...core import TrustrecError, note, option
from ...db import Engine, Query, duckdb_only, shape_of, sql
from ..user_database import UserDatabase
from .protection import writable_path

BATCH_ROWS = 10_000
# The types of a new table's columns, by DuckDB's names. Any other type is written as text.
TYPES: dict[str, sa.types.TypeEngine[Any]] = {
    **dict.fromkeys(["tinyint", "smallint", "integer", "bigint", "utinyint", "usmallint", "uinteger"], sa.BigInteger()),
    **dict.fromkeys(["hugeint", "uhugeint", "ubigint", "decimal"], sa.Numeric()),
    **dict.fromkeys(["float", "double"], sa.Double()),
    "boolean": sa.Boolean(),
    "date": sa.Date(),
    "timestamp": sa.DateTime(),
    "timestamp with time zone": sa.DateTime(timezone=True),
    "blob": sa.LargeBinary(),
}
NESTED = ("list", "array", "struct", "map")


class UserTable:
    """Making one tries the connection, so make it before any long work."""

    def __init__(self, engine: Engine, url: str, name: str) -> None:
        self._engine, self._database = duckdb_only(engine, "Writing a table"), UserDatabase(url)
        self.label = f"{self._database.label} ({name})"
        schema, _, self._name = name.rpartition(".")
        self._schema = schema or None
        if self._database.url.get_backend_name() not in ("sqlite", "postgresql"):
            raise TrustrecError(f"{option('output')} takes a local file, or the URL of SQLite or PostgreSQL.")
        # A load records a table by its label, whose start depends on how the URL was spelled.
        ending = f"/{PurePath(self._database.label).name} ({name})".lower()
        if any(row["path"].lower().endswith(ending) for row in engine.records("_store.loaded_files")):
            raise TrustrecError(
                f"{self.label} was loaded, so it is left as it is. Give {option('table')} another name."
            )
        if (file := self._database.file) and file.name in ("", ":memory:"):
            raise TrustrecError("The URL names no SQLite file. Write it as sqlite:///shop.db.")
        if not file or writable_path(file, []).exists():
            with self._connected() as connection:
                self._existing_columns(connection)

    def write(self, query: Query) -> int:
        """One transaction, so readers see the old rows or the new. Returns the number of rows."""
        kinds = {name: kind.id for name, kind, *_ in self._engine.execute(shape_of(query)).description or []}
        columns = [sa.Column(name, TYPES.get(kind, sa.Text())) for name, kind in kinds.items()]
        table = sa.Table(self._name, sa.MetaData(), *columns, schema=self._schema)
        portable = sql("data/exporting/portable", rows=query, kinds=list(kinds.values()), kept=TYPES, nested=NESTED)
        _, rows = self._engine.stream(portable)
        with self._connected() as connection:
            self._begin(connection)
            if not (existing := self._existing_columns(connection)):
                table.create(connection)
            elif set(existing) != set(kinds):
                raise TrustrecError(
                    f"{self.label} has the columns {', '.join(existing)}, and these rows have {', '.join(kinds)}. "
                    f"It is left as it is. Change its columns, or give {option('table')} another name."
                )
            # After a TRUNCATE, a reader's earlier snapshot would be empty.
            earlier = connection.execute(table.delete()).rowcount
            written = (_copy if connection.dialect.driver == "psycopg" else _insert)(connection, table, rows)
            connection.commit()
        if written < earlier / 2:  # as when one user's list takes the place of everybody's
            note(f"{self.label} had {earlier:,} rows, and now has only {written:,}. A write replaces all its rows.")
        return written

    def _connected(self) -> AbstractContextManager[sa.Connection]:
        return self._database.connected("write to", "The table is as it was.")

    def _begin(self, connection: sa.Connection) -> None:
        """Readers go on. A second writer waits, since its rows would otherwise join these."""
        if self._database.file:
            connection.exec_driver_sql("pragma busy_timeout = 60000")
            connection.exec_driver_sql("pragma cache_spill = off")  # a spill locks readers out until the commit
            connection.exec_driver_sql("begin immediate")
        else:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtext(self._name))))

    def _existing_columns(self, connection: sa.Connection) -> list[str]:
        inspector = sa.inspect(connection)
        if self._name.lower() in map(str.lower, inspector.get_view_names(self._schema)):
            raise TrustrecError(f"{self.label} is a view. Give {option('table')} a table.")
        exists = inspector.has_table(self._name, self._schema)
        return [column["name"] for column in inspector.get_columns(self._name, self._schema)] if exists else []


def _insert(connection: sa.Connection, table: sa.Table, rows: Iterator[tuple[Any, ...]]) -> int:
    written, names = 0, table.columns.keys()
    while batch := [dict(zip(names, row, strict=True)) for row in islice(rows, BATCH_ROWS)]:
        connection.execute(table.insert(), batch)
        written += len(batch)
    return written


def _copy(connection: sa.Connection, table: sa.Table, rows: Iterator[tuple[Any, ...]]) -> int:
    """COPY is much faster than INSERT, and lets the server read an id into a column of integers."""
    name = Identifier(*filter(None, (table.schema, table.name)))
    statement = SQL("copy {} ({}) from stdin").format(name, SQL(", ").join(map(Identifier, table.columns.keys())))
    cursor: Any = connection.connection.cursor()
    with cursor.copy(statement) as copy:
        for row in rows:
            copy.write_row(row)
    return int(cursor.rowcount)
