"""The files that no command may write over: the database, the files that were loaded, and the command's inputs."""

import csv
import glob
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import duckdb
lazy from python_calamine import load_workbook

from ...core import File, TrustrecError, call, option, user_path
from ...db import DuckEngine, Engine, Query, sql
from ..urls import URL_EXAMPLE, may_hold_password, url_in

LIST_COLUMNS = [["rank", "item_id", "score", "support"], ["item_id", "rank", "similar_id", "score"]]
LIST_COLUMNS += [["rank", "target_id", "score", "reason"]]
# A file with no other columns than these may be the user's data, even if an export would write the same.
DATA_COLUMNS = {"user_id", "item_id", "rating", "rated_at", "events"}
DATA_COLUMNS |= {"source_id", "target_id", "weight", "stated_weight", "stated_at"}
_DATABASE_FILES = Query("database files", "select path from duckdb_databases() where path is not null")


class Protection:
    """Refuses to write a file, and names `destination`, the option that chooses another."""

    def __init__(self, engine: Engine, inputs: Iterable[object] = (), destination: str = "output") -> None:
        self._engine, self._destination = engine, destination
        self._way_forward = f"Give {option(destination)} another name"
        self.inputs = list(inputs)

    def checked(self, given: File, *, holds_lists: bool = False) -> Path:
        """The path, resolved. New lists may replace earlier ones that the command reads, such as to exclude them."""
        databases = self._engine.records(_DATABASE_FILES) if isinstance(self._engine, DuckEngine) else []
        path = writable_path(given, [row["path"] for row in databases], self._destination)
        loaded = {Path(row["path"]) for row in self._engine.records("_store.loaded_files") if row["path"]}
        for folder in loaded.intersection(path.parents) if path.suffix.lower() == ".parquet" else ():
            raise TrustrecError(
                f"The folder {folder} was loaded, and a Parquet file written there would become part of its data. "
                f"Give {option(self._destination)} a place outside it."
            )
        if path.exists() and not (holds_lists and is_file_of_lists(path)):
            files = [file for file in loaded if os.path.isfile(file)]  # noqa: PTH113 (Path raises without permission)
            self.refuse_among(path, files, "was loaded into the database or used by a run")
            self.refuse_among(path, [named for named in self.inputs if isinstance(named, str | os.PathLike)])
        return path

    def refuse_among(self, path: Path, files: Iterable[File], reason: str = "is read by this command") -> None:
        if any(path.samefile(file) for named in files for file in _files_named(named)):
            raise TrustrecError(f"{path} {reason}, so it is left as it is. {self._way_forward}.")

    def refuse_unrecorded(self, path: Path, columns: Sequence[str]) -> None:
        """Version 0.1.0 did not record the files it loaded. Beside its data, only an earlier result is replaced."""
        if not (path.exists() and self._engine.record(sql("data/exporting/unrecorded"))["is_unrecorded"]):
            return
        if _header(path) != list(columns) or DATA_COLUMNS.issuperset(columns):
            raise TrustrecError(
                f"{path} may be a file that was loaded: an earlier version of trustrec loaded this data, and did not "
                f"record from where. {self._way_forward}, remove the file, or run {call('load')} on the data again."
            )


def local_path(given: File, destination: str = "output") -> Path:
    """Resolved. A URL is refused without being shown."""
    path = user_path(given).resolve()
    if url_in(os.fspath(given)) or (may_hold_password(given) and not path.parent.is_dir()):
        raise TrustrecError(
            f"{option(destination)} is no local path. Where rows can go to a database, write its URL as {URL_EXAMPLE}, "
            f"and add {option('table')}."
        )
    return path


def writable_path(given: File, databases: Iterable[str], destination: str = "output") -> Path:
    """Where a file may be written: in a folder that exists, and never over a database."""
    path, named = local_path(given, destination), option(destination)
    if path.is_dir():
        raise TrustrecError(f"'{given}' is a folder. Give {named} a file name.")
    if not path.parent.is_dir():
        raise TrustrecError(f"The folder of {given} does not exist. Create it, or check {named}.")
    for database in (Path(file).resolve() for file in databases):
        linked = path.exists() and database.exists() and path.samefile(database)
        if linked or path in (database, Path(f"{database}.wal")):
            raise TrustrecError(f"{given} is the database itself. Give {named} another name.")
    if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise TrustrecError(f"There is no permission to write {given}. Give {named} another place.")
    return path


def is_file_of_lists(path: Path) -> bool:
    """Whether it starts with the columns of one kind of list."""
    header = [name for name in _header(path) if name not in ("user_id", "title", "similar_title")]
    return any(header[: len(columns)] == columns for columns in LIST_COLUMNS)


def _files_named(named: File) -> Iterator[Path]:
    """The file itself, all files in a folder, or those that match a pattern. Text that is no path names none."""
    path = user_path(named)
    with suppress(OSError, ValueError):
        for found in [path] if path.exists() else map(Path, glob.glob(str(path), recursive=True)):  # noqa: PTH207
            yield from filter(Path.is_file, [found, *found.rglob("*")])


def _header(path: Path) -> list[str]:
    """Empty for a file that is not what its ending says."""
    with suppress(Exception):
        if path.suffix.lower() == ".parquet":
            with duckdb.connect() as apart:  # a failure would end the caller's transaction
                return apart.read_parquet(glob.escape(str(path))).columns
        if path.suffix.lower() == ".xlsx":
            sheet = load_workbook(path).get_sheet_by_index(0, load_merged_cells=False)
            return list(map(str, sheet.to_python(nrows=1)[0]))
        with path.open(encoding="utf-8", newline="") as file:
            return next(csv.reader(file))
    return []
