"""One project's connection: opened on first use, read-only until a call needs to write, and one call at a time."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

from ..core.console import note
from ..core.errors import LockedError, TrustrecError
from ..core.paths import File, user_path
from ..core.terms import option
from .duck import DuckEngine
from .engine import Engine
from .failures import explained
from .storage import IN_MEMORY, open_database

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


class Database:
    """A DuckDB file, or a database in memory."""

    def __init__(self, name: File, memory: str | None = None, threads: int | None = None) -> None:
        self.name = str(user_path(name))
        self.writable = False
        self.writes = 0  # how often it was opened for writing, which tells a cache that it may be stale
        self._absolute = Path(self.name).absolute()
        self._files = [] if self.name == IN_MEMORY else [self._absolute, Path(f"{self._absolute}.wal")]
        self._memory, self._threads = memory, threads
        self._engine: Engine | None = None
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
            with (
                self._removed_on_failure() if create else nullcontext(),
                self.open(write=True, create=create) as engine,
            ):
                yield engine
                if isinstance(engine, DuckEngine):
                    engine.checkpoint()
            after = self._bytes_on_disk()
        disk = f" and {max(0, after - before) / 1e6:,.1f} MB of disk; {self.name} is {after / 1e6:,.1f} MB"
        note(f"{activity} took {time.perf_counter() - started:.1f} s{disk if after else ''}.")

    def close(self) -> None:
        with self._lock:
            if self._engine:
                self._engine.close()
            self._engine = None

    @contextmanager
    def _connected(self, write: bool, create: bool) -> Iterator[Engine]:
        if write and not self.writable:
            self.close()
        if self._engine is None:
            self._engine = open_database(
                self.path, write=write, create=create, memory=self._memory, threads=self._threads
            )
            self.writable = write or self.name == IN_MEMORY
        yield self._engine

    @contextmanager
    def _removed_on_failure(self) -> Iterator[None]:
        """Takes away a database that was made inside, if the work there fails."""
        is_new = self._files and not os.path.lexists(self._files[0])
        try:
            yield
        except BaseException as error:
            if is_new and not isinstance(error, LockedError):  # if it is locked, another command made it first
                self.close()
                for file in filter(os.path.lexists, self._files):
                    file.unlink()
            raise

    def _bytes_on_disk(self) -> int:
        return sum(file.stat().st_size for file in self._files if file.is_file())


class Cluster(Database):
    """A Spark warehouse."""

    def __init__(self, warehouse: File | None, master: str | None, session: "SparkSession | None") -> None:
        if not warehouse:
            raise TrustrecError(
                f"Spark keeps its tables in a folder that the cluster can write. Name it with {option('warehouse')}."
            )
        if not find_spec("pyspark"):
            raise TrustrecError("Spark is an extra. Install it in the project's folder with `pip install '.[spark]'`.")
        from .spark.engine import SparkEngine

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
