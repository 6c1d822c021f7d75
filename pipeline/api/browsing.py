"""Looking at what is stored."""

from collections.abc import Iterable

from ..runs import drop_runs
from ..templates import Query, sql
from .base import Base, Rows


class Browsing(Base[Rows]):
    def sql(self, query: str, *, write: bool = False, **parameters: object) -> Rows:
        """Runs a query, with `$name` standing for each parameter. Only `write` lets it change the database."""
        with self._open(write=write) as engine:
            if not write:
                engine.refuse_writes(query)
            return self._rows(engine, Query("your query", query, parameters))

    def status(self) -> Rows:
        """One row: what is loaded, propagated and run."""
        with self._open() as engine:
            return self._table(engine.table(sql("status")))

    def runs(self) -> Rows:
        """One row per run, in brief. The relation `runs` has every setting."""
        with self._open() as engine:
            return self._table(engine.table(sql("runs/listed")))

    def drop_runs(self, run_ids: int | Iterable[int]) -> None:
        """Removes runs with their predictions and results."""
        with self._open(write=True) as engine:
            drop_runs(engine, [run_ids] if isinstance(run_ids, int) else run_ids)

    def methods(self) -> Rows:
        """One row per predictor, with its formula and source."""
        return self._table(self._catalogue.describe())
