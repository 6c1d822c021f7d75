"""What every group of calls shares: the open database, and the form that rows come back in."""

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from ..console import note
from ..engines import Engine, Table
from ..failures import explained
from ..methods import Catalogue
from ..networks import stored_networks
from ..settings import EvidenceSettings, NetworkSettings, SegmentSettings, sort_settings
from ..storage import IN_MEMORY, open_database
from ..templates import Query

Rows = TypeVar("Rows")
DEFAULT_DATABASE = "trustrec.duckdb"


class Base(ABC, Generic[Rows]):
    def __init__(
        self,
        db: str | os.PathLike[str] | None = None,
        *,
        memory: str | None = None,
        threads: int | None = None,
        templates: str | Path | None = None,
    ) -> None:
        """`db` is a file or ":memory:"; by default $TRUSTREC_DB, else trustrec.duckdb.

        It opens on first use, read-only until a call needs to write. `templates` is a folder of your
        own predictors.
        """
        self.db = os.path.expanduser(db or os.environ.get("TRUSTREC_DB") or DEFAULT_DATABASE)  # noqa: PTH111
        self._memory, self._threads, self._templates = memory, threads, templates
        self._engine: Engine | None = None
        self._writable = False

    def close(self) -> None:
        """Lets other programs open the file. The next call opens it again."""
        if self._engine:
            self._engine.close()
        self._engine = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @abstractmethod
    def _rows(self, engine: Engine, query: Query) -> Rows:
        """A query's rows, which may be many."""

    @abstractmethod
    def _table(self, table: Table) -> Rows: ...

    @cached_property
    def _catalogue(self) -> Catalogue:
        return Catalogue(self._templates)

    @contextmanager
    def _open(self, *, write: bool = False, create: bool = False) -> Iterator[Engine]:
        with explained(self.db):
            if write and not self._writable:
                self.close()
            if self._engine is None:
                self._engine = open_database(
                    self.db, write=write, create=create, memory=self._memory, threads=self._threads
                )
                self._writable = write or self.db == IN_MEMORY
            yield self._engine

    @contextmanager
    def _writing(self, stage: str, *, create: bool = False) -> Iterator[Engine]:
        """For load, propagate and predict, which say what they took."""
        started, before = time.perf_counter(), self._bytes_on_disk()
        with self._open(write=True, create=create) as engine:
            yield engine
        after = self._bytes_on_disk()
        disk = f" and {max(0, after - before) / 1e6:,.1f} MB of disk; {self.db} is {after / 1e6:,.1f} MB"
        note(f"{stage} took {time.perf_counter() - started:.1f} s{disk if after else ''}.")

    def _bytes_on_disk(self) -> int:
        return sum(path.stat().st_size for path in (Path(self.db), Path(f"{self.db}.wal")) if path.is_file())

    def _settings(
        self, engine: Engine, given: dict[str, Any]
    ) -> tuple[NetworkSettings, EvidenceSettings, SegmentSettings]:
        """Network settings that are not given are those of the stored networks."""
        network, evidence, segment = sort_settings(given, NetworkSettings, EvidenceSettings, SegmentSettings)
        return (
            replace(stored_networks(engine)[1], **network),
            EvidenceSettings(**evidence),
            SegmentSettings(**segment),
        )
