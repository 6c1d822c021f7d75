"""Keeps the database file from growing as its tables are written again and again."""

from collections.abc import Iterator
from contextlib import contextmanager

from .duck import DuckEngine
from .engine import Engine, rows_of
from .scope import stage
from .templates import Query, sql

MOST_ROW_GROUPS = 3  # of a table that would fit into one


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
        engine.execute(Query("drop", f"drop {definition['kind']} _store.{definition['name']}"))
        if definition["kind"] == "table":
            engine.execute(Query("table", definition["statement"]))
    yield
    for definition in definitions:
        if definition["kind"] == "index":
            engine.execute(Query("index", definition["statement"]))


def merge_small_tables(engine: DuckEngine) -> None:
    """Each stage starts a new row group, which takes 256 kB however few rows it gets.

    DuckDB's own merging is off, since it cannot be kept to small tables.
    """
    small = [table["name"] for table in engine.records(sql("db/small_tables"))]
    counted = engine.records(sql("db/row_groups", tables=small))
    if scattered := [table["name"] for table in counted if table["row_groups"] > MOST_ROW_GROUPS]:
        with stage(engine) as scope:
            copies = {name: scope.table(rows_of(f"_store.{name}")) for name in scattered}
            with rebuilt(engine, emptied=scattered, extended=[]):
                for name, copy in copies.items():
                    engine.append(f"_store.{name}", rows_of(copy))
