"""Writes a query's rows to a Parquet, CSV or xlsx file. The file appears whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ...core.console import note
from ...core.errors import TrustrecError
from ...core.paths import user_path
from ...db.duck import DuckEngine
from ...db.engine import Engine
from ...db.scope import Scope
from ...db.templates import Query, sql
from .guard import guarded, has_guards

KINDS = ("parquet", "csv", "xlsx")


class Output:
    """Making one checks the path, so make it before any long work. The name's ending picks the format.

    Text that a spreadsheet would run as a formula gets an apostrophe in CSV, unless `raw`. `inputs` are whatever the
    command reads: paths, queries, or sources that are no file. Lists may replace an earlier file of lists among them.
    """

    def __init__(
        self,
        engine: Engine,
        path: str | os.PathLike[str],
        *,
        raw: bool = False,
        inputs: Iterable[object] = (),
        holds_lists: bool = False,
    ) -> None:
        self._engine, self._raw = engine.duck("Writing a file"), raw
        self.path = checked_path(path, database_files(engine))
        self.kind = Path(path).suffix.lower().removeprefix(".")
        if self.kind not in KINDS:
            raise TrustrecError(f"Cannot tell the format of {path}. End its name with .parquet, .csv or .xlsx.")

    def write(self, scope: Scope, query: Query) -> int:
        """Returns the number of rows."""
        with replacing(self.path) as draft:
            if self.kind == "xlsx":
                from .spreadsheet import write_sheet

                return write_sheet(scope, query, draft)
            guard = self.kind == "csv" and not self._raw
            copy = sql("data/exporting/copy", rows=guarded(self._engine, query) if guard else query, kind=self.kind)
            rows = int(self._engine.table(copy.bind(output_path=str(draft))).rows[0][0])
            if guard and has_guards(draft):
                note(
                    f"In {self.path.name}, text that a spreadsheet would run as a formula has an apostrophe in front. "
                    "Parquet, xlsx and --raw keep it as it is."
                )
            return rows


def database_files(engine: Engine) -> list[str]:
    is_duck = isinstance(engine, DuckEngine)
    return [file for (file,) in engine.table(sql("data/exporting/database_files")).rows] if is_duck else []


def checked_path(given: str | os.PathLike[str], databases: Iterable[str]) -> Path:
    """Where a file may be written: in a folder that exists, and never over a database."""
    path = user_path(given).resolve()
    if path.is_dir():
        raise TrustrecError(f"'{given}' is a folder. Give --output a file name.")
    if not path.parent.is_dir():
        raise TrustrecError(f"The folder of {given} does not exist. Create it, or check --output.")
    for database in (Path(file).resolve() for file in databases):
        linked = path.exists() and database.exists() and path.samefile(database)
        if linked or path in (database, Path(f"{database}.wal")):
            raise TrustrecError(f"{given} is the database itself. Give --output another name.")
    if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise TrustrecError(f"There is no permission to write {given}. Give --output another place.")
    return path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a draft to write, which takes the place of `path` if all goes well."""
    with tempfile.TemporaryDirectory(prefix=".trustrec-", dir=path.parent) as folder:
        draft = Path(folder) / "draft"
        yield draft
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
