"""Opens the database file, at the newest schema."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import ClassVar
from weakref import WeakSet

import duckdb

from ..core import TrustrecError, call, first_line, option, user_path
from ..core.errors import LockedError
from ..core.settings import check_number
from . import migrate
from .compacting import merge_small_tables
from .duck import DuckEngine
from .spilling import spill_folder, sweep
from .templates import sql

IN_MEMORY = ":memory:"
DEFAULT_MEMORY = 4 * 10**9
LEAST_MEMORY = 10**7
MOST_THREADS = 1024


class FileEngine(DuckEngine):
    """DuckDB on a file.

    DuckDB shares one instance among the connections that spell a path alike, even after the file was replaced.
    So a file that has changed under an open engine is opened by another spelling, with "./" in it.
    """

    _open: ClassVar[WeakSet[FileEngine]] = WeakSet()
    _opening = threading.RLock()

    def __init__(self, file: Path, write: bool) -> None:
        with self._opening:
            now = _identity(file, write)
            outdated = {other._spelling for other in self._open if other._identity != now}
            current = [other._spelling for other in self._open if (other._file, other._identity) == (file, now)]
            if write and current:  # DuckDB would let two writers of one process in, and then fail one
                raise LockedError(f"{file} is locked by another Trustrec object.")
            # Without the prefix, DuckDB takes a CSV or SQLite file for a database, and fetches an extension for it.
            spellings = (f"duckdb:{file.parent}/{'./' * dots}{file.name}" for dots in count())
            self._spelling: str = current[0] if current else next(one for one in spellings if one not in outdated)
            super().__init__(duckdb.connect(self._spelling, read_only=not write))
            self._file: Path = file
            self._identity: tuple[int, ...] = now or _identity(file, write)
            self._open.add(self)
            if self._identity != _identity(file, write):
                self.close()
                raise LockedError(f"{file} was replaced while it was being opened.")

    def is_outdated(self, path: Path) -> bool:
        """For a reader: whether the path now leads to another file, or to none."""
        return self._identity != _identity(path, write=False)

    def checkpoint(self) -> None:
        with suppress(duckdb.Error):  # the stage is safe already, and the next one tries again
            merge_small_tables(self)
        super().checkpoint()

    def close(self) -> None:
        with self._opening:
            self._open.discard(self)
            super().close()


def open_database(
    path: str, *, write: bool, create: bool = False, memory: str | None = None, threads: int | None = None
) -> DuckEngine:
    """Only `create` makes a file that is not there, or adds the schema to another DuckDB file."""
    memory_bytes = _bytes(memory) if memory is not None else None
    if threads is not None:
        check_number("threads", threads, 1, MOST_THREADS, whole=True)
    file = None if path == IN_MEMORY else _checked_file(path, create)
    write = write or file is None
    engine = connect(file, path, write) if file else DuckEngine(duckdb.connect(IN_MEMORY))
    try:
        _configure(engine, file, write, memory_bytes, threads)
        current = migrate.current_revision(engine, path)
        if current is None and file and not create:
            raise TrustrecError(f"{path} holds no trustrec data. Start with {call('load')}, or check {option('db')}.")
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
def scratch_engine() -> Iterator[DuckEngine]:
    """An engine in memory and without the schema, for work apart from any database."""
    with closing(DuckEngine(duckdb.connect(IN_MEMORY))) as engine:
        _configure(engine, file=None, write=True, memory=None, threads=None)
        yield engine


def _bytes(memory: str) -> int:
    text = re.sub("i$", "iB", str(memory).strip())  # 2Gi, as Kubernetes writes it
    with suppress(duckdb.Error), duckdb.connect() as parser:  # before any file is made
        ((size,),) = parser.execute("select parse_formatted_bytes(?)", [text]).fetchall()
        if LEAST_MEMORY <= size <= 10**15:
            return int(size)
    raise TrustrecError(f"{option('memory')} is '{memory}'. Give a size from 10MB to 1000TB, such as 2GB or 512MB.")


def _identity(file: Path, write: bool) -> tuple[int, ...]:
    """What changes when the file is replaced. A writer changes its time and size itself."""
    if not file.exists():
        return ()
    facts = file.stat()
    return (facts.st_dev, facts.st_ino) if write else (facts.st_dev, facts.st_ino, facts.st_mtime_ns, facts.st_size)


def _checked_file(path: str, create: bool) -> Path:
    file = user_path(path).resolve()
    if file.is_dir():
        raise TrustrecError(f"'{path}' is a folder. Give {option('db')} a file name, such as trustrec.duckdb.")
    if not create and not file.exists():
        raise TrustrecError(f"There is no database at {path}. Start with {call('load')} or {call('demo')}.")
    if not file.parent.is_dir():
        raise TrustrecError(f"The folder of {path} does not exist. Create it, or check {option('db')}.")
    if create and file.is_file() and not file.stat().st_size:
        file.unlink()  # as mktemp leaves it, or a kill during the first write
    return file


def connect(file: Path, path: str, write: bool) -> FileEngine:
    try:
        return FileEngine(file, write)
    except (duckdb.Error, UnicodeDecodeError) as error:
        cause = first_line(error)
    # DuckDB has one type for most of these. Its own words tell them apart, once the file's names are out of the way.
    words = re.sub('".*"', "", cause.replace(str(file), ""))
    if re.search("Could not set lock|by another process|different configuration|^Resource In Use", words):
        holder = re.search(r"PID \d+", words)
        raise LockedError(
            f"{path} is locked by another program{f' ({holder[0]})' if holder else ''}, such as an open "
            "SQL shell, a running command or another Trustrec object."
        )
    if "not a valid DuckDB" in words:
        raise TrustrecError(
            f"{path} is not a trustrec database. Check {option('db')}: files to load go in {option('ratings')} and "
            f"{option('trust')}."
        )
    if "version" in words:
        raise TrustrecError(f"{path} was written by a newer version of DuckDB. Upgrade trustrec and duckdb.")
    raise TrustrecError(
        f"Cannot open {path} ({cause}). Check the file and its permissions, or use another {option('db')}."
    )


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
        values["temp_directory"] = str(spill_folder(file, write))
        if file:
            sweep(file, write)
    for name, value in values.items():
        engine.connection.execute(f"set {name} = ?", [value])
