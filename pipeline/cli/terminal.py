"""The project as the command line sees it: rows stream out, and pandas stays unloaded."""

from collections.abc import Iterator
from typing import Any

from ..core.formats import Stream
from ..db import Engine, Query, Table
from ..db.failures import explained
from ..project import Project


class Terminal(Project[Stream]):
    def _rows(self, engine: Engine, query: Query) -> Stream:
        columns, rows = engine.stream(query)
        if self._database.writable:  # a writer's connection ends with the call
            return Stream(columns, list(rows), rounded=False)

        def explained_rows() -> Iterator[tuple[Any, ...]]:
            with explained(self.db):
                yield from rows

        return Stream(columns, explained_rows(), rounded=False)

    def _table(self, table: Table) -> Stream:
        return table
