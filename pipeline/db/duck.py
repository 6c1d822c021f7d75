"""The one place that runs SQL on DuckDB."""

import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any

import duckdb
lazy import pandas as pd

from ..core import TrustrecError
from ..core.console import log
from .engine import Engine, Table, shape_of
from .templates import Query, Relation

# What a template may ask for, and the setting that holds while it runs.
HINTS = {
    # The optimiser's estimates of many-to-many joins are poor. Without it, a join's right side is its hash table.
    "join order as written": ("disabled_optimizers", "'join_order,build_side_probe_side'"),
    # For few rows, these steps of the optimiser also take longer than they save. This hint overrides the one above.
    "quick plan": (
        "disabled_optimizers",
        "'join_order,build_side_probe_side,statistics_propagation,common_subplan,common_subexpressions,column_lifetime'",
    ),
    # To keep its order, a union is written by one thread.
    "any row order": ("preserve_insertion_order", "false"),
    # Totals by up to a million dense keys are three times as quick in an array as in a hash table.
    "dense group keys": ("perfect_ht_threshold", "20"),
}
FEW_ROWS = 20_000
# The names of DuckDB's types, as patterns.
INTEGER_TYPE = "U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?"
NUMBER_TYPE = rf"{INTEGER_TYPE}|FLOAT|DOUBLE|DECIMAL\([\d,]+\)"


class DuckEngine(Engine):
    pairs_per_batch = 24_000_000

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection
        connection.execute("set enable_progress_bar = false")  # it would print among the results
        self._scratch: dict[str, int] = {}  # the rows of each table
        self._settings: dict[str, str] = {}  # those that hints have changed
        self._worker = ThreadPoolExecutor(1, "trustrec")

    def execute(self, query: Query, prefix: str = "") -> duckdb.DuckDBPyConnection:
        """Runs any statement. Stages that also run on Spark keep to the methods of `Engine`."""
        started = time.perf_counter()
        self._follow(query.hints)
        result = self._interruptible(prefix + query.text, query.parameters or None)
        log.debug("-- %s: %.3f s\n%s%s;\n", query.name, time.perf_counter() - started, prefix, query.text)
        return result

    def _follow(self, hints: frozenset[str]) -> None:
        wanted = dict(setting for hint, setting in HINTS.items() if hint in hints)
        for name in self._settings.keys() - wanted:
            self.connection.execute(f"reset {name}")
            del self._settings[name]
        for name, value in wanted.items() - self._settings.items():
            self.connection.execute(f"set {name} = {value}")
            self._settings[name] = value

    def _interruptible(self, statement: str, parameters: object) -> duckdb.DuckDBPyConnection:
        """Another thread runs the statement, since a thread inside a recursive query does not see Ctrl-C."""
        running = self._worker.submit(self.connection.execute, statement, parameters)
        try:
            while wait([running], timeout=0.1).not_done:
                pass  # a signal that another thread received is only handled between waits
        except BaseException:
            while not running.done():
                self.connection.interrupt()  # again and again, since a query that starts forgets an earlier one
                with suppress(KeyboardInterrupt):
                    wait([running], timeout=0.05)
            raise
        return running.result()

    def table(self, query: Query) -> Table:
        columns, rows = self.stream(query)
        return Table(columns, list(rows))

    def stream(self, query: Query) -> tuple[list[str], Iterator[tuple[Any, ...]]]:
        result = self.execute(query)
        chunks = iter(lambda: result.fetchmany(10_000), [])
        return [column[0] for column in result.description or []], chain.from_iterable(chunks)

    def types(self, relation: Relation) -> list[tuple[str, str]]:
        """Each column's name and type. Two columns may have the same name."""
        return [(name, str(kind)) for name, kind, *_ in self.execute(shape_of(relation)).description or []]

    def frame(self, query: Query) -> pd.DataFrame:
        return self.execute(query).df()

    def define(self, name: str, query: Query) -> None:
        counted = self.execute(query, f"create temp table {name} as\n").fetchall()
        self._scratch[name] = counted[0][0] if counted else 0  # a PIVOT gives no count

    def drop(self, name: str) -> None:
        if name in self._scratch:
            if self._scratch.pop(name) > FEW_ROWS:
                self._release(name)
            self.connection.execute(f"drop table temp.{name}")

    def _release(self, table: str) -> None:
        """A dropped table keeps its memory until the commit, so batches would pile up. Dropped columns do not."""
        columns = self.connection.table(f"temp.{table}").columns
        changes = ["add column released boolean", *(f'drop column "{column}"' for column in columns)]
        self.connection.execute("".join(f"alter table temp.{table} {change};" for change in changes))

    def append(self, table: str, query: Query) -> int:
        rows = int(self.execute(query, f"insert into {table} by name\n").fetchall()[0][0])
        if table in self._scratch:
            self._scratch[table] += rows
        return rows

    def append_records(self, table: str, records: Sequence[Mapping[str, object]]) -> None:
        columns = {name: [record[name] for record in records] for name in self.columns(table) if name in records[0]}
        unnested = ", ".join(f'unnest(${column}) as "{column}"' for column in columns)
        self.append(table, Query(table, f"select {unnested}").bind(**columns))

    def clear(self, table: str) -> None:
        self.connection.execute(f"truncate {table}")

    @contextmanager
    def stage(self) -> Iterator[None]:
        earlier = dict(self._scratch)
        self.connection.begin()
        try:
            yield
            self.connection.commit()
        except BaseException:
            self._scratch = earlier
            # A failed commit has already rolled back.
            with suppress(duckdb.Error):
                self.connection.rollback()
            raise
        finally:
            # Every connection to the file shares these settings.
            with suppress(duckdb.Error):
                self._follow(frozenset())

    def checkpoint(self) -> None:
        """Moves the log into the file. If that fails the stage is safe in the log, and the next open tries again."""
        with suppress(duckdb.Error):
            self.connection.execute("checkpoint")

    def close(self) -> None:
        self.connection.close()
        self._worker.shutdown(wait=False)


def duckdb_only(engine: Engine, feature: str) -> DuckEngine:
    """The engine, for a feature that only DuckDB has."""
    if not isinstance(engine, DuckEngine):
        raise not_on_spark(feature)
    return engine


def not_on_spark(feature: str) -> TrustrecError:
    return TrustrecError(f"{feature} is not available on Spark. It needs the DuckDB engine.")
