"""What every group of calls shares: the open database, and the form that rows come back in."""

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from ..core.console import note
from ..core.errors import TrustrecError, unknown
from ..core.paths import user_path
from ..core.settings import EvidenceSettings, NetworkSettings, SegmentSettings, sort_settings
from ..db.duck import DuckEngine
from ..db.engine import Engine, Table
from ..db.failures import explained
from ..db.storage import IN_MEMORY, open_database, removed_on_failure
from ..db.templates import Query
from ..methods.catalogue import Catalogue
from ..networks.building import stored_networks

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

    from ..db.spark.engine import SparkEngine

Rows = TypeVar("Rows")
DEFAULT_DATABASE = "trustrec.duckdb"
ENGINES = ("duckdb", "spark")


class Base(ABC, Generic[Rows]):
    def __init__(
        self,
        db: str | os.PathLike[str] | None = None,
        *,
        memory: str | None = None,
        threads: int | None = None,
        templates: str | Path | None = None,
        engine: str | None = None,
        master: str | None = None,
        warehouse: str | os.PathLike[str] | None = None,
        spark: "SparkSession | None" = None,
    ) -> None:
        """`db` is a file or ":memory:"; by default $TRUSTREC_DB, else trustrec.duckdb.

        It opens on first use, read-only until a call needs to write. `templates` is a folder of your
        own predictors.

        With `engine="spark"` the data lies in the folder `warehouse`, and the work is done at `master`. Or pass
        a session of your own as `spark`, which is left running.
        """
        self.db = str(user_path(db or os.environ.get("TRUSTREC_DB") or DEFAULT_DATABASE))
        self._memory, self._threads, self._templates = memory, threads, templates
        self._engine: Engine | None = None
        self._writable = False
        self._spark: SparkEngine | None = None
        engine = engine or ("duckdb" if spark is None else "spark")
        if engine not in ENGINES:
            raise unknown("engine", engine, ENGINES)
        if engine == "spark":
            _refuse_options(engine, db=db, memory=memory, threads=threads, templates=templates)
            self.db = os.fspath(warehouse or "")
            self._spark = _spark_engine(self.db, master, spark)
        else:
            _refuse_options(engine, master=master, warehouse=warehouse, spark=spark)

    def close(self) -> None:
        """Lets other programs open the file, or stops a Spark that was started here. The next call opens it again."""
        if engine := self._spark or self._engine:
            engine.close()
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
        if self._spark:
            with explained(self.db), self._spark.opened(write=write, create=create):
                yield self._spark
            return
        with explained(self.db):
            if write and not self._writable:
                self.close()
            if self._engine is None:
                self._engine = open_database(
                    self.db, write=write, create=create, memory=self._memory, threads=self._threads
                )
                self._writable = write or self.db == IN_MEMORY
            yield self._engine

    def _needs_duckdb(self, feature: str) -> None:
        """Refuses a feature by name, before any work."""
        if self._spark:
            self._spark.duck(feature)

    def _removed_on_failure(self) -> AbstractContextManager[None]:
        return nullcontext() if self._spark else removed_on_failure(self.db, self.close)

    @contextmanager
    def _writing(self, stage: str, *, create: bool = False) -> Iterator[Engine]:
        """For load, propagate and predict, which say what they took."""
        started, before = time.perf_counter(), self._bytes_on_disk()
        with self._open(write=True, create=create) as engine:
            yield engine
            if isinstance(engine, DuckEngine):
                engine.checkpoint()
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


def _refuse_options(engine: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            other = "Add --engine spark" if engine == "duckdb" else "Use --engine duckdb"
            raise TrustrecError(f"--{name} does not apply to the engine {engine}. {other}, or leave it out.")


def _spark_engine(warehouse: str, master: str | None, session: "SparkSession | None") -> "SparkEngine":
    if not warehouse:
        raise TrustrecError("Spark keeps its tables in a folder that the cluster can write. Name it with --warehouse.")
    if not (find_spec("pyspark") and find_spec("sqlglot")):
        raise TrustrecError("Spark is an extra. Install it in the project's folder with `pip install '.[spark]'`.")
    from ..db.spark.engine import SparkEngine

    return SparkEngine(warehouse, master, session)
