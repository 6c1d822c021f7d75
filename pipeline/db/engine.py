"""The seam between the stages and whatever runs their SQL."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from .templates import Query, Relation

if TYPE_CHECKING:
    import pandas as pd

    from .duck import DuckEngine


@dataclass(frozen=True)
class Table:
    """A small result, cheap to make and to print without pandas."""

    columns: list[str]
    rows: list[tuple[Any, ...]]

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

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
    def frame(self, query: Query) -> "pd.DataFrame": ...

    @abstractmethod
    def define(self, name: str, query: Query, *, lazy: bool = False) -> None:
        """Names the query's rows until the stage ends: as a scratch table or, if lazy, as a view."""

    @abstractmethod
    def drop(self, *names: str) -> None:
        """Frees scratch relations before the stage ends."""

    @abstractmethod
    def append(self, table: str, query: Query) -> int:
        """Adds the query's rows to a stored or scratch table, matching columns by name, and counts them."""

    @abstractmethod
    def append_records(self, table: str, records: Sequence[Mapping[str, object]]) -> None:
        """Adds a few rows made in Python to a stored table."""

    @abstractmethod
    def clear(self, table: str) -> None:
        """Empties a stored table."""

    @abstractmethod
    def stage(self) -> AbstractContextManager[None]:
        """All or nothing. Scratch relations made inside are gone afterwards."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def duck(self, feature: str) -> "DuckEngine":
        """This engine, for a feature that only DuckDB has. Any other engine refuses it by name."""

    def records(self, relation: Relation) -> list[dict[str, Any]]:
        return self.table(rows_of(relation)).records()

    def record(self, relation: Relation) -> dict[str, Any]:
        """The relation's only row."""
        (only,) = self.records(relation)
        return only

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


def _select(columns: str, relation: Relation, rest: str = "") -> Query:
    named = relation if isinstance(relation, Query) else Query(relation, "")
    return replace(named, text=f"select {columns} from {relation} as selected{rest}")
