"""What every engine offers, and one-line queries that need no template."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any

lazy import pandas as pd

from ..core.formats import Stream
from .templates import Query, Relation


@dataclass(frozen=True)
class Table(Stream):
    """A small result, cheap to make and to print without pandas."""

    columns: list[str]
    rows: list[tuple[Any, ...]]

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows, columns=self.columns)


class Engine(ABC):
    """Runs SELECTs written in DuckDB's dialect, and keeps their rows."""

    # How many (rating, other rater) pairs to take at a time. None takes them all at once.
    pairs_per_batch: int | None = None
    # Whether a recursive CTE may aggregate. If not, a search is a loop over its levels.
    recurses = True

    @abstractmethod
    def table(self, query: Query) -> Table:
        """The query's rows."""

    @abstractmethod
    def stream(self, query: Query) -> tuple[list[str], Iterator[tuple[Any, ...]]]:
        """The query's columns, and its rows as they come."""

    @abstractmethod
    def define(self, name: str, query: Query) -> None:
        """Keeps the query's rows as a scratch table. Only a Scope calls this."""

    @abstractmethod
    def drop(self, name: str) -> None:
        """Frees a scratch table, if there is one of that name."""

    @abstractmethod
    def append(self, table: str, query: Query) -> int:
        """Adds the query's rows to a stored or scratch table, matching columns by name, and counts them."""

    @abstractmethod
    def append_records(self, table: str, records: Sequence[Mapping[str, object]]) -> None:
        """Adds a few rows made in Python to a stored table. Values for which it has no column are left out."""

    @abstractmethod
    def clear(self, table: str) -> None:
        """Empties a stored table."""

    @abstractmethod
    def stage(self) -> AbstractContextManager[None]:
        """All or nothing. Callers use `scope.stage`, which also owns the scratch tables."""

    @abstractmethod
    def close(self) -> None: ...

    def frame(self, query: Query) -> pd.DataFrame:
        return self.table(query).frame()

    def records(self, relation: Relation) -> list[dict[str, Any]]:
        return self.table(rows_of(relation)).records()

    def record(self, relation: Relation) -> dict[str, Any]:
        """The relation's only row."""
        (row,) = self.records(relation)
        return row

    def columns(self, relation: Relation) -> list[str]:
        return self.table(shape_of(relation)).columns

    def count(self, relation: Relation) -> int:
        return int(self.table(_select("count(*)", relation)).rows[0][0])

    def highest(self, relation: Relation, column: str, otherwise: int) -> int:
        return int(self.table(_select(f"coalesce(max({column}), {otherwise})", relation)).rows[0][0])

    def replace(self, table: str, query: Query) -> None:
        self.clear(table)
        self.append(table, query)


def rows_of(relation: Relation) -> Query:
    return relation if isinstance(relation, Query) else _select("*", relation)


def shape_of(relation: Relation) -> Query:
    """The relation's columns, without its rows."""
    return _select("*", relation, " where false")


def no_rows(**types: str) -> Query:
    """An empty relation with columns of these types, for a step whose input does not apply."""
    return Query(
        "no rows", f"select {', '.join(f'null::{kind} as {name}' for name, kind in types.items())} where false"
    )


def one_row(**keys: int) -> Query:
    return Query("one row", f"select {', '.join(f'{int(key)} as {name}' for name, key in keys.items())}")


def only(rows: Relation, *columns: str) -> Query:
    return _select(", ".join(columns), rows)


def among(rows: Relation, others: Relation, *keys: str) -> Query:
    """The rows whose keys occur among the others."""
    return _select("*", rows, f" semi join {others} as others using ({', '.join(keys)})")


def without(rows: Relation, others: Relation, *keys: str) -> Query:
    return _select("*", rows, f" anti join {others} as others using ({', '.join(keys)})")


def union_all(relations: Iterable[Relation]) -> Query:
    parts = [_select("*", relation) for relation in relations]
    hints = frozenset[str]().union(*(part.hints for part in parts))
    return Query("union", "\nunion all\n".join(part.text for part in parts), hints=hints)


def _select(columns: str, relation: Relation, rest: str = "") -> Query:
    named = relation if isinstance(relation, Query) else Query(relation, "")
    return replace(named, text=f"select {columns} from {relation} as selected{rest}")
