"""The one place that runs SQL on DuckDB."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

import duckdb

from ..console import log
from ..templates import Query
from . import Engine, Table

if TYPE_CHECKING:
    import pandas as pd


class DuckEngine(Engine):
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection
        self._scratch: dict[str, str] = {}

    def execute(self, query: Query, prefix: str = "") -> duckdb.DuckDBPyConnection:
        """Runs any statement. Stages that also run on Spark keep to the methods of `Engine`."""
        started = time.perf_counter()
        result = self.connection.execute(prefix + query.text, query.parameters or None)
        log.debug("-- %s: %.3f s\n%s%s;\n", query.name, time.perf_counter() - started, prefix, query.text)
        return result

    def table(self, query: Query) -> Table:
        result = self.execute(query)
        return Table([column[0] for column in result.description or []], result.fetchall())

    def frame(self, query: Query) -> "pd.DataFrame":
        return self.execute(query).df()

    def define(self, name: str, query: Query, *, lazy: bool = False) -> None:
        kind = "view" if lazy else "table"
        if self._scratch.get(name, kind) != kind:
            self.drop(name)
        self.execute(query, f"create or replace temp {kind} {name} as\n")
        self._scratch[name] = kind

    def drop(self, *names: str) -> None:
        for name in names:
            if kind := self._scratch.pop(name, None):
                self.connection.execute(f"drop {kind} if exists temp.{name}")

    def append(self, table: str, query: Query) -> int:
        return int(self.execute(query, f"insert into {table} by name\n").fetchall()[0][0])

    def clear(self, table: str) -> None:
        self.connection.execute(f"truncate {table}")

    @contextmanager
    def stage(self) -> Iterator[None]:
        earlier = dict(self._scratch)
        self.connection.begin()
        try:
            yield
            self.drop(*(self._scratch.keys() - earlier.keys()))
            self.connection.commit()
        except BaseException:
            self._scratch = earlier
            # A failed commit has already rolled back.
            with suppress(duckdb.Error):
                self.connection.rollback()
            raise

    def close(self) -> None:
        self.connection.close()
