"""The one place that runs SQL on Spark."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.functions import col, lit

from ...core import TrustrecError, call, note, option
from ...core.console import log
from ..engine import Engine, Table
from ..migrate import repair, revisions
from ..scope import Scope
from ..templates import Query, sql
from . import dialect
from .schema import schema
from .session import PARTITIONS, explained, isolated, start
from .spreading import spread
from .warehouse import Parts, Warehouse, literal


@dataclass(frozen=True)
class Files:
    """A table: its Spark types by column, and its parts in the warehouse."""

    columns: Mapping[str, str]
    parts: tuple[str, ...] = ()
    crowded_key: str | None = None


class SparkEngine(Engine):
    """Spark starts with the first statement, so that a refusal need not wait for it. Use it inside `opened`."""

    recurses = False

    def __init__(self, warehouse: str, master: str | None = None, session: SparkSession | None = None) -> None:
        self._folder, self._master, self._given = warehouse, master, session
        self._started: SparkSession | None = None
        self._writes = self._creates = False
        self._scratch: dict[str, Files | DataFrame] = {}
        self._shown: dict[str, Files] = {}  # the stored tables that Spark has a view of

    @contextmanager
    def opened(self, *, write: bool, create: bool) -> Iterator[None]:
        """One call of the API. It sees what other commands have stored since the last."""
        self._writes, self._creates = write, create
        vars(self).pop("_stored", None)
        with explained():
            yield

    @cached_property
    def session(self) -> SparkSession:
        session = self._given or SparkSession.getActiveSession()
        if session and self._master:
            raise TrustrecError(
                f"A SparkSession is already running here, with a master of its own. Leave out {option('master')}."
            )
        if session is None:
            session = self._started = start(self._master)
        return isolated(session)

    def table(self, query: Query) -> Table:
        with self._logged(query):
            rows = self._plan(query)
            return Table(rows.columns, [tuple(row) for row in rows.collect()])

    def stream(self, query: Query) -> tuple[list[str], Iterator[tuple[Any, ...]]]:
        rows = self._plan(query)

        def fetched() -> Iterator[tuple[Any, ...]]:
            with explained():
                yield from map(tuple, rows.toLocalIterator())

        return rows.columns, fetched()

    def define(self, name: str, query: Query) -> None:
        if self._writes:
            with self._spread(query) as rows:
                self.register(name, replace(self._write(name, rows), crowded_key=query.crowded_key))
        else:  # a reader may have no right to write in the warehouse
            self.register(name, self._plan(query).persist())

    def register(self, name: str, relation: Files | DataFrame) -> None:
        """Makes a scratch table of rows that Spark has already."""
        self._scratch[name] = relation
        (self._read(relation) if isinstance(relation, Files) else relation).createOrReplaceTempView(name)

    def native(self, query: Query) -> DataFrame:
        """The rows of a query in Spark's own dialect. It may read the scratch tables."""
        return self.session.sql(query.text, dict(query.parameters))

    def drop(self, name: str) -> None:
        relation = self._scratch.pop(name, None)
        if isinstance(relation, Files):
            self._warehouse.remove(relation.parts)
        elif relation is not None:
            relation.unpersist()

    def append(self, table: str, query: Query) -> int:
        with self._spread(query) as rows:
            return int(self._read(self._add(table, rows)).count())

    def append_records(self, table: str, records: Sequence[Mapping[str, object]]) -> None:
        self._add(table, self._records(schema().tables[table], records))

    def clear(self, table: str) -> None:
        self._stored[table] = []

    @contextmanager
    def stage(self) -> Iterator[None]:
        stored = self._stored
        try:
            yield
            if self._writes:
                self._warehouse.commit(stored)
        except BaseException as error:
            if self._writes:
                self._abandon(error)
            raise
        finally:
            del self._stored
        if self._writes:
            with suppress(TrustrecError), explained():  # what cannot be removed now goes with a later stage
                self._warehouse.sweep()

    def close(self) -> None:
        if self._started:
            self._started.stop()
        self._started, self._shown = None, {}
        for made in ("session", "_warehouse"):
            vars(self).pop(made, None)

    @cached_property
    def _warehouse(self) -> Warehouse:
        return Warehouse(self.session, self._folder)

    @cached_property
    def _stored(self) -> Parts:
        """The parts of each table that was ever written, with the changes of the stage under way."""
        parts = self._warehouse.read()
        if parts is None and not self._creates:
            raise TrustrecError(
                f"{self._folder} holds no trustrec data. Start with {call('load')}, or check {option('warehouse')}."
            )
        if parts and self._warehouse.format != revisions()[-1]:
            self._upgrade(parts)
        return parts or {}

    def _upgrade(self, parts: Parts) -> None:
        """New columns read as NULL and new tables as empty, so an older warehouse is only written to for a repair."""
        vars(self)["_stored"] = parts
        writes, self._writes = self._writes, True
        try:
            if notes := repair(self, self._warehouse.format):
                self._warehouse.commit(parts)
                note("\n".join(notes))
        except BaseException as error:
            self._abandon(error)
            raise
        finally:
            self._writes = writes
            del self._stored

    def _abandon(self, error: BaseException) -> None:
        with suppress(TrustrecError), explained():
            self._warehouse.discard()
        if isinstance(error, Exception) and not isinstance(error, TrustrecError):
            self._warehouse.refuse_if_overtaken()  # the other command may have removed files from under this one

    def _plan(self, query: Query) -> DataFrame:
        return self.native(replace(query, text=dialect.text_of(self._translated(query))))

    @contextmanager
    def _spread(self, query: Query) -> Iterator[DataFrame]:
        """The plan of a query whose rows may be many."""

        def keep(text: str) -> str:
            name = steps.reserve("step")
            self.register(name, self._write(name, self.native(replace(query, text=text))))
            return name

        with self._logged(query), Scope(self) as steps:
            tree = self._translated(query)
            crowded = {name: held.crowded_key for name, held in self._scratch.items() if isinstance(held, Files)}
            spread(tree, crowded, int(self.session.conf.get(PARTITIONS)), keep)
            yield self.native(replace(query, text=dialect.text_of(tree)))

    def _translated(self, query: Query) -> Any:
        tree = dialect.parse(query.text)
        for name, mentions in dialect.relations(tree).items():
            if name in schema().tables or name in schema().views:
                self._show(name)
                for mention in mentions:
                    dialect.rename(mention, name)
        return dialect.translated(tree, lambda text: self.native(replace(query, text=text)).columns)

    def _show(self, name: str) -> None:
        """Gives Spark a view of a stored table or a public view, as it is now."""
        if name in schema().views:
            rows = self._plan(schema().views[name])
        elif name not in self._stored and schema().first_rows[name]:
            rows = self._records(schema().tables[name], schema().first_rows[name])
            self._shown.pop(name, None)
        elif (files := Files(schema().tables[name], tuple(self._stored.get(name, ())))) != self._shown.get(name):
            rows = self._read(files)
            self._shown[name] = files
        else:
            return
        rows.createOrReplaceTempView(dialect.view_name(name))

    def _read(self, files: Files) -> DataFrame:
        if not files.parts:
            return self._records(files.columns, []).limit(0)
        paths = [literal(self._warehouse.address(part)) for part in files.parts]
        return self.session.read.schema(_fields(files.columns)).parquet(*paths)

    def _records(self, columns: Mapping[str, str], records: Sequence[Mapping[str, object]]) -> DataFrame:
        listed = json.dumps(records, default=str)
        return self.native(sql("db/spark/records").bind(records=listed, fields=_fields(columns)))

    def _write(self, name: str, rows: DataFrame) -> Files:
        part = self._warehouse.new_part(name)
        rows.write.parquet(self._warehouse.address(part))
        self._warehouse.check_written(part)
        return Files(dict(rows.dtypes), (part,))

    def _add(self, table: str, rows: DataFrame) -> Files:
        files = self._scratch.get(table) or Files(schema().tables[table])
        assert isinstance(files, Files) and set(rows.columns) <= set(files.columns)
        typed = [(col(n) if n in rows.columns else lit(None)).cast(kind).alias(n) for n, kind in files.columns.items()]
        added = self._write(table, rows.select(*typed))
        if table in self._scratch:
            self.register(table, replace(files, parts=files.parts + added.parts))
        else:
            self._stored.setdefault(table, []).extend(added.parts)
        return added

    @contextmanager
    def _logged(self, query: Query) -> Iterator[None]:
        started = time.perf_counter()
        self.session.sparkContext.setJobDescription(f"trustrec {query.name}")
        try:
            yield
        finally:
            self.session.sparkContext.setJobDescription(None)
        log.debug("-- %s: %.3f s\n%s;\n", query.name, time.perf_counter() - started, query.text)


def _fields(columns: Mapping[str, str]) -> str:
    return ", ".join(f"`{name}` {kind}" for name, kind in columns.items())
