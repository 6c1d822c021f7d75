"""Writes a query's rows to a Parquet, CSV or xlsx file. The file appears whole or not at all."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ...core import File, TrustrecError, note, option, user_path
from ...core.drafts import replacing
from ...db import Engine, Query, Scope, Table, duckdb_only, sql
from ...db.queries import as_subquery, files_opened, is_query
from ..guard import guarded, has_guards
from .destination import Destination
from .protection import Protection, is_file_of_lists
lazy from .spreadsheet import write_sheet
lazy from .user_table import UserTable

KINDS = ("parquet", "csv", "xlsx")


class Output:
    """Making one checks the path, so make it before any long work. The name's ending picks the format.

    Text that a spreadsheet would run as a formula gets an apostrophe in CSV, unless `raw`. `inputs` are whatever the
    command reads: paths, the text of queries, or sources that are no file. Lists may replace an earlier file of lists.
    """

    def __init__(
        self, engine: Engine, path: File, *, raw: bool = False, inputs: Iterable[object] = (), holds_lists: bool = False
    ) -> None:
        self._engine, self._raw, self._holds_lists = duckdb_only(engine, "Writing a file"), raw, holds_lists
        self._protection = Protection(engine, inputs)
        self.path = self._protection.checked(path, holds_lists=holds_lists)
        self.kind = Path(path).suffix.lower().removeprefix(".")
        if self.kind not in KINDS:
            raise TrustrecError(f"Cannot tell the format of {path}. End its name with .parquet, .csv or .xlsx.")

    def write(self, scope: Scope, query: Query) -> int:
        """Returns the number of rows."""
        with replacing(self.path) as draft, self.watching():
            if self._is_at_risk:
                self._protection.refuse_unrecorded(self.path, self._engine.columns(query))
                for given in self._input_queries():  # again, to see what they read
                    scope.drop(scope.table(as_subquery(scope, given)))
            return self._write_draft(scope, query, draft)

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Refuses the path if a query inside reads it. That may be through a pattern, a view or an expression."""
        if not self._is_at_risk:
            yield
            return
        with files_opened(self._engine) as opened:
            yield
        self._protection.refuse_among(self.path, opened)

    @property
    def _is_at_risk(self) -> bool:
        return self.path.exists() and not (self._holds_lists and is_file_of_lists(self.path))

    def _input_queries(self) -> Iterator[Query]:
        for given in self._protection.inputs:
            if isinstance(given, str | os.PathLike) and os.path.isfile(file := user_path(given)):  # noqa: PTH113
                given = file.read_text(encoding="utf-8-sig") if file.suffix.lower() == ".sql" else None
            if isinstance(given, str) and is_query(self._engine, given):
                yield Query("your query", given)

    def _write_draft(self, scope: Scope, query: Query, draft: Path) -> int:
        if self.kind == "xlsx":
            return write_sheet(scope, query, draft)
        guard = self.kind == "csv" and not self._raw
        copy = sql("data/exporting/copy", rows=guarded(self._engine, query) if guard else query, kind=self.kind)
        rows = int(self._engine.table(copy.bind(output_path=str(draft))).rows[0][0])
        if guard and has_guards(draft):
            note(
                f"In {self.path.name}, text that a spreadsheet would run as a formula has an apostrophe in front. "
                f"Parquet, xlsx and {option('raw', True)} keep it as it is."
            )
        return rows


def delivery(
    engine: Engine, to: Destination, inputs: Iterable[object] = (), *, holds_lists: bool = False
) -> Callable[[Scope, Query], Table]:
    """Checks the destination at once. What it returns gives a query's rows, or writes them and says how many."""
    if to.output is None:
        return lambda _, rows: engine.table(rows)
    if to.url and to.table:
        table = UserTable(engine, to.url, to.table)

        def write(_: Scope, rows: Query) -> Table:
            if holds_lists and not engine.count(rows):  # as after an empty stock feed, which must not blank a site
                raise TrustrecError(f"Every list is empty, so {table.label} is left as it is. Check the filters.")
            return Table(["table", "rows"], [(table.label, table.write(rows))])

        return write
    file, name = Output(engine, to.output, raw=to.raw, inputs=inputs, holds_lists=holds_lists), os.fspath(to.output)
    return lambda scope, rows: Table(["file", "rows"], [(name, file.write(scope, rows))])
