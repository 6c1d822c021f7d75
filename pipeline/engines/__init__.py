"""The seam between the stages and whatever runs their SQL."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..templates import Query

if TYPE_CHECKING:
    import pandas as pd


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

    @abstractmethod
    def table(self, query: Query) -> Table:
        """The query's rows."""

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
    def clear(self, table: str) -> None:
        """Empties a stored table."""

    @abstractmethod
    def stage(self) -> AbstractContextManager[None]:
        """All or nothing. Scratch relations made inside are gone afterwards."""

    @abstractmethod
    def close(self) -> None: ...

    def records(self, query: Query) -> list[dict[str, Any]]:
        return self.table(query).records()

    def record(self, query: Query) -> dict[str, Any]:
        """The query's only row."""
        (only,) = self.records(query)
        return only

    def replace(self, table: str, query: Query) -> None:
        self.clear(table)
        self.append(table, query)
