"""Opens the database file, at the newest schema, and looks after the files beside it."""

import glob
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Integral
from pathlib import Path
from uuid import uuid4

import duckdb

from ..core.errors import LockedError, TrustrecError
from ..core.paths import user_path
from . import migrate
from .duck import DuckEngine
from .engine import Engine
from .templates import Query, sql

IN_MEMORY = ":memory:"
DEFAULT_MEMORY = 4 * 10**9
LEAST_MEMORY = 10**7
MOST_THREADS = 1024


def open_database(
    path: str, *, write: bool, create: bool = False, memory: str | None = None, threads: int | None = None
) -> DuckEngine:
    """Only `create` makes a file that is not there, or adds the schema to another DuckDB file."""
    memory_bytes = _bytes(memory) if memory is not None else None
    if threads is not None and not (isinstance(threads, Integral) and 1 <= int(threads) <= MOST_THREADS):
        raise TrustrecError(f"--threads is {threads}. Give a whole number from 1 to {MOST_THREADS}.")
    file = None if path == IN_MEMORY else _checked_file(path, create)
    write = write or file is None
    engine = DuckEngine(_connect(file, path, write))
    try:
        _configure(engine, file, write, memory_bytes, threads)
        current = migrate.current_revision(engine, path)
        if current is None and file and not create:
            raise TrustrecError(f"{path} holds no trustrec data. Start with `trustrec load`, or check --db.")
        if current == migrate.revisions()[-1]:
            return engine
        if write:
            migrate.upgrade(engine, current, path)
            return engine
    except BaseException:
        engine.close()
        raise
    engine.close()
    open_database(path, write=True, create=create).close()
    return open_database(path, write=False, memory=memory, threads=threads)


@contextmanager
def removed_on_failure(path: str, close: Callable[[], None]) -> Iterator[None]:
    """Takes away a database that was made inside, if the work there fails. It calls `close` first."""
    file = user_path(path)
    is_new = path != IN_MEMORY and not os.path.lexists(file)
    try:
        yield
    except BaseException as error:
        # If it is locked, another command made it first.
        if is_new and not isinstance(error, LockedError):
            close()
            for made in (file, Path(f"{file}.wal")):
                if os.path.lexists(made):
                    made.unlink()
        raise


@contextmanager
def scratch_folder(engine: DuckEngine) -> Iterator[Path]:
    """Lies beside the spill folder, so that the next command sweeps up both after a kill."""
    spill = Path(engine.record(sql("db/settings"))["spill_folder"])
    with tempfile.TemporaryDirectory(prefix=f"{spill.name}-input-", dir=spill.parent) as folder:
        yield Path(folder)


@contextmanager
def rebuilt(engine: Engine, *, emptied: list[str], extended: list[str]) -> Iterator[None]:
    """For bulk writes to tables in `_store`: their indexes are dropped, and built again afterwards.

    Emptied tables are made anew, since DuckDB never frees the deleted rows of an indexed table.
    """
    if not isinstance(engine, DuckEngine):  # no other has indexes
        for table in emptied:
            engine.clear(f"_store.{table}")
        yield
        return
    definitions = engine.records(sql("db/definitions").bind(emptied=emptied, indexed=emptied + extended))
    for definition in definitions:
        engine.execute(sql("db/drop", **definition))
        if definition["kind"] == "table":
            engine.execute(Query("table", definition["statement"]))
    yield
    for definition in definitions:
        if definition["kind"] == "index":
            engine.execute(Query("index", definition["statement"]))


def _bytes(memory: str) -> int:
    found = re.fullmatch(r"(\d+\.?\d*) ?([kmgt])(i?)b?", str(memory).strip().lower())
    if not found:
        raise TrustrecError(f"--memory is '{memory}'. Give a size with its unit, such as 2GB or 512MB.")
    size = int(float(found[1]) * (1024 if found[3] else 1000) ** ("kmgt".index(found[2]) + 1))
    if not LEAST_MEMORY <= size <= 10**15:
        raise TrustrecError(f"--memory is '{memory}'. Give a size from 10MB to 1000TB, such as 2GB.")
    return size


def _checked_file(path: str, create: bool) -> Path:
    file = user_path(path).resolve()
    if file.is_dir():
        raise TrustrecError(f"'{path}' is a folder. Give --db a file name, such as trustrec.duckdb.")
    if not create and not file.exists():
        raise TrustrecError(f"There is no database at {path}. Start with `trustrec load` or `trustrec demo`.")
    if not file.parent.is_dir():
        raise TrustrecError(f"The folder of {path} does not exist. Create it, or check --db.")
    if create and file.is_file() and not file.stat().st_size:
        file.unlink()  # as mktemp leaves it, or a kill during the first write
    return file


def _connect(file: Path | None, path: str, write: bool) -> duckdb.DuckDBPyConnection:
    try:
        # Without the prefix, DuckDB takes a CSV or SQLite file for a database, and fetches an extension for it.
        return duckdb.connect(f"duckdb:{file}" if file else IN_MEMORY, read_only=not write)
    except (duckdb.Error, UnicodeDecodeError) as error:
        cause = str(error).split("\n")[0]
    if re.search(
        "lock|another process|different configuration|already attached|handle conflict",
        cause.replace("block", ""),
    ):
        holder = re.search(r"PID \d+", cause)
        raise LockedError(
            f"{path} is locked by another program{f' ({holder[0]})' if holder else ''}, such as an open "
            "`trustrec sql` shell, a running command or another Trustrec object. Close it or wait, and try again."
        )
    if "not a valid DuckDB" in cause:
        raise TrustrecError(
            f"{path} is not a trustrec database. Check --db: files to load go after --ratings and --trust."
        )
    if "version" in cause:
        raise TrustrecError(f"{path} was written by a newer version of DuckDB. Upgrade trustrec and duckdb.")
    raise TrustrecError(f"Cannot open {path} ({cause}). Check the file and its permissions, or use another --db.")


def _configure(engine: DuckEngine, file: Path | None, write: bool, memory: int | None, threads: int | None) -> None:
    settings = engine.record(sql("db/settings"))
    values: dict[str, object] = {
        "autoinstall_known_extensions": False,
        # Each batch ends in a part-filled row group. To merge those, a checkpoint would write them all again.
        # Row groups whose rows are all deleted are freed regardless.
        "max_vacuum_tasks": 0,
        # DuckDB's own default is 80% of the machine.
        "memory_limit": f"{memory or min(DEFAULT_MEMORY, settings['memory'])} bytes",
    }
    if threads:
        values["threads"] = int(threads)
    # Connections in one process share their settings, and a spill folder that is in use cannot move.
    if settings["connections"] == 1:
        values["temp_directory"] = str(_spill_folder(file, write))
    for name, value in values.items():
        engine.execute(sql("db/set", name=name).bind(value=value))


def _spill_folder(file: Path | None, write: bool) -> Path:
    """Sweeps up after killed commands: while the file is open here, nobody else can be writing to it."""
    token = uuid4().hex[:8]
    if file is None or not os.access(file.parent, os.W_OK):
        return Path(tempfile.gettempdir()) / f"trustrec-{token}"
    # Readers may share the file, so each has its own folder and only a writer removes those.
    ours = r"\.tmp(-[0-9a-f]{8})?(-input-\w{8})?" if write else r"\.tmp(-input-\w{8})?"
    for folder in file.parent.glob(f"{glob.escape(file.name)}.tmp*"):
        if re.fullmatch(ours, folder.name.removeprefix(file.name)):
            shutil.rmtree(folder, ignore_errors=True)
    return Path(f"{file}.tmp" if write else f"{file}.tmp-{token}")
