"""Writes a query's rows to a Parquet, CSV or xlsx file. The file appears whole or not at all."""

import mmap
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ...core.console import note
from ...core.errors import TrustrecError
from ...core.paths import user_path
from ...db.engine import Engine
from ...db.templates import Query, sql

KINDS = ("parquet", "csv", "xlsx")
_NUMBER_OR_TIME = re.compile(r"U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|FLOAT|DOUBLE|DECIMAL.*|BOOLEAN|DATE|TIME.*")


class Output:
    """Making one checks the path, so make it before any long work. The name's ending picks the format.

    Text that a spreadsheet would run as a formula gets an apostrophe in CSV, unless `raw`.
    """

    def __init__(self, engine: Engine, path: str | os.PathLike[str], *, raw: bool = False) -> None:
        self._engine, self._raw = engine.duck("Writing a file"), raw
        self.path = checked_path(path, (file for (file,) in engine.table(sql("data/exporting/database_files")).rows))
        self.kind = Path(path).suffix.lower().removeprefix(".")
        if self.kind not in KINDS:
            raise TrustrecError(f"Cannot tell the format of {path}. End its name with .parquet, .csv or .xlsx.")

    def write(self, query: Query) -> int:
        """Returns the number of rows."""
        with replacing(self.path) as draft:
            if self.kind == "xlsx":
                from .spreadsheet import write_sheet

                return write_sheet(self._engine, query, draft)
            guard = self.kind == "csv" and not self._raw
            copy = around("copy", self._guarded(query) if guard else query, kind=self.kind)
            rows = int(self._engine.table(copy.bind(output_path=str(draft))).rows[0][0])
            if guard and _has_guards(draft):
                note(
                    f"In {self.path.name}, text that a spreadsheet would run as a formula has an apostrophe in front. "
                    "Parquet, xlsx and --raw keep it as it is."
                )
            return rows

    def _guarded(self, query: Query) -> Query:
        described = self._engine.execute(around("first_rows", query, most=0)).description or []
        names = self._engine.table(sql("data/exporting/header").bind(names=[column[0] for column in described])).rows
        is_text = (not _NUMBER_OR_TIME.fullmatch(str(column[1])) for column in described)
        return around("guarded", query, columns=[(name, text) for (name,), text in zip(names, is_text, strict=True)])


def around(template: str, query: Query, **settings: object) -> Query:
    """A template of sql/export, with the query inside it."""
    return sql(f"data/exporting/{template}", rows=query.text, **settings).bind(**query.parameters)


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


def _has_guards(path: Path) -> bool:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return bool(re.search(rb"""'(?<![^\n,"]')\s*[-=+@]""", content))
