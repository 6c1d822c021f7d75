"""One project's connection. It stays open for reading, writes only during a call, and takes one call at a time."""

import math
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from threading import RLock

import duckdb
lazy from pyspark.sql import SparkSession

from ..core.console import note
from ..core.errors import LockedError, TrustrecError
from ..core.paths import File, user_path
from ..core.settings import check_number
from ..core.terms import option
from .copying import copy_live_rows
from .duck import DuckEngine
from .engine import Engine
from .failures import explained
from .sharing import patiently, working_copy
from .spilling import sweep
from .storage import IN_MEMORY, FileEngine, open_database
lazy from .spark.engine import SparkEngine

WAIT_SECONDS = 60


class Database:
    """A DuckDB file, or a database in memory."""

    def __init__(
        self,
        name: File,
        memory: str | None = None,
        threads: int | None = None,
        wait: float | None = None,
        on_copy: bool = False,
    ) -> None:
        self.name = str(user_path(name))
        self.writable = self.name == IN_MEMORY
        self.writes = 0  # how often it was opened for writing, which tells a cache that it may be stale
        self._absolute = Path(self.name).absolute()
        self._files = [] if self.name == IN_MEMORY else [self._absolute, Path(f"{self._absolute}.wal")]
        self._open = partial(open_database, memory=memory, threads=threads)
        self._wait = WAIT_SECONDS if wait is None else wait
        if self._wait != math.inf:
            check_number("wait", self._wait, 0, 10**9)
        self._on_copy = on_copy
        self._engine: DuckEngine | None = None
        self._lock = RLock()

    @property
    def path(self) -> str:
        """The name as it was given, unless the current folder has changed since."""
        holds = self.name == IN_MEMORY or Path(self.name).absolute() == self._absolute
        return self.name if holds else str(self._absolute)

    @property
    def is_empty(self) -> bool:
        return self.name != IN_MEMORY and not (self._absolute.is_file() and self._absolute.stat().st_size)

    @contextmanager
    def open(self, *, write: bool = False, create: bool = False) -> Iterator[Engine]:
        with self._lock, explained(self.path), self._connected(write, create) as engine:
            self.writes += write
            yield engine

    @contextmanager
    def writing(self, activity: str, *, create: bool = False) -> Iterator[Engine]:
        """For load, propagate and predict, which say what they took."""
        with self._lock:
            started, before = time.perf_counter(), self._bytes_on_disk()
            with self.open(write=True, create=create) as engine:
                yield engine
                if isinstance(engine, DuckEngine):
                    engine.checkpoint()
            after = self._bytes_on_disk()
        disk = f" and {max(0, after - before) / 1e6:,.1f} MB of disk; {self.name} is {after / 1e6:,.1f} MB"
        note(f"{activity} took {time.perf_counter() - started:.1f} s{disk if after else ''}.")

    @contextmanager
    def erasing(self) -> Iterator[Engine]:
        """For a deletion that leaves no trace. Deleted rows stay in DuckDB's blocks, so the file is made anew."""
        with self.open() as engine, ExitStack() as stack:
            if not isinstance(engine, FileEngine):
                self.writes += 1
                yield engine
                return
            self.close()
            copy = patiently(lambda: stack.enter_context(working_copy(self.path)), self._wait)
            fresh = Path(f"{copy}.fresh")
            with closing(self._open(str(copy), write=True)) as engine:
                yield engine
                copy_live_rows(engine, fresh)
            fresh.replace(copy)
            sweep(self._absolute.resolve(), write=True, spare_readers=False)

    def close(self) -> None:
        with self._lock:
            if self._engine:
                self._engine.close()
            self._engine = None

    @contextmanager
    def _connected(self, write: bool, create: bool) -> Iterator[Engine]:
        if write and not self.writable:
            self.close()
            with ExitStack() as stack:
                self._engine = engine = patiently(lambda: stack.enter_context(self._writer(create)), self._wait)
                try:
                    self.writable = True
                    yield engine
                    _refuse_open_transaction(engine)
                finally:
                    self._engine, self.writable = None, False
            return
        if self._engine is None:
            self._engine = patiently(lambda: self._open(self.path, write=False), self._wait)
        elif isinstance(self._engine, FileEngine) and not self.writable and self._engine.is_outdated(self._absolute):
            with suppress(TrustrecError):  # while the new file is locked or missing, the old one answers
                outdated, self._engine = self._engine, self._open(self.path, write=False)
                outdated.close()
        yield self._engine

    @contextmanager
    def _writer(self, create: bool) -> Iterator[DuckEngine]:
        """Writes in place, or on a copy if asked to or while others read. A new file is removed if the work fails."""
        is_new = create and not os.path.lexists(self._absolute)
        try:
            with ExitStack() as stack:
                engine, wants_copy = None, self._on_copy and not self.is_empty
                if not wants_copy:
                    with suppress(LockedError):
                        engine = self._open(self.path, write=True, create=create)
                if engine is None:
                    is_new = False  # another command made it first
                    copy = stack.enter_context(working_copy(self.path))
                    if not wants_copy:
                        note(f"Others are reading {self.name}, so this works on a copy that then takes its place.")
                    engine = self._open(str(copy), write=True, create=create)
                yield stack.enter_context(closing(engine))
        except BaseException:
            for file in filter(os.path.lexists, self._files) if is_new else ():
                file.unlink()
            raise

    def _bytes_on_disk(self) -> int:
        return sum(file.stat().st_size for file in self._files if file.is_file())


def _refuse_open_transaction(engine: DuckEngine) -> None:
    """It would end with the connection, and a later `rollback` would then undo nothing."""
    with suppress(duckdb.Error):  # the shell closes the connection, and a full disk ends it after a commit
        try:
            engine.connection.begin().rollback()
        except duckdb.TransactionException:
            advice = "Give BEGIN and COMMIT in one call."
            raise TrustrecError(f"The transaction was left open, and is undone. {advice}") from None


class Cluster(Database):
    """A Spark warehouse."""

    def __init__(self, warehouse: File | None, master: str | None, session: SparkSession | None) -> None:
        if not warehouse:
            raise TrustrecError(
                f"Spark keeps its tables in a folder that the cluster can write. Name it with {option('warehouse')}."
            )
        if not find_spec("pyspark"):
            raise TrustrecError("Spark is an extra. Install it in the project's folder with `pip install '.[spark]'`.")
        super().__init__(warehouse)
        self.name, self._files = os.fspath(warehouse), []
        self._spark = SparkEngine(self.name, master, session)

    def close(self) -> None:
        with self._lock:
            self._spark.close()

    @contextmanager
    def _connected(self, write: bool, create: bool) -> Iterator[Engine]:
        with self._spark.opened(write=write, create=create):
            yield self._spark
