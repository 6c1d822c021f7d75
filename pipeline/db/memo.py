"""Costly tables that the runs of one call would otherwise each work out again."""

from collections.abc import Callable, Hashable, Iterable

from .engine import rows_of
from .scope import Scope
from .templates import Relation, sql

MOST_ROWS = 5_000_000


class Memo:
    """A table is found by the rows that it follows from, so that no run can get that of another split."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._rows = scope, 0
        self._tables: dict[Hashable, str] = {}

    def table(self, name: Hashable, inputs: Iterable[Relation], make: Callable[[], str]) -> str:
        engine = self._scope.engine
        key = (name, *(engine.table(sql("db/digest", rows=rows)).rows[0] for rows in inputs))
        if key not in self._tables:
            made = make()
            if self._rows >= MOST_ROWS:
                return made
            self._rows += engine.count(made)
            self._tables[key] = self._scope.table(rows_of(made))
        return self._tables[key]
