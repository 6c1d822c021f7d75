"""Looking at what is stored."""

from collections.abc import Iterable
from typing import Any

from ..core.console import note
from ..data.dataset import Dataset
from ..db.queries import refuse_writes
from ..db.shell import run_shell
from ..db.templates import Query, sql
from ..evaluate.runs import drop_runs
from .base import Base, Rows


class Browsing(Base[Rows]):
    def sql(self, query: str, *, write: bool = False, **parameters: object) -> Rows:
        """Runs a query, with `$name` standing for each parameter. Only `write` lets it change the database."""
        if write:
            self._needs_duckdb("--write")
        statement = Query("your query", query).bind(**parameters)
        with self._open(write=write) as engine:
            if not write:
                refuse_writes(engine, statement, writable=self._writable)
            return self._rows(engine, statement)

    def shell(self, *, write: bool = False, mode: str | None = None) -> int:
        """Opens DuckDB's own shell on the database, and returns its exit status. `mode` is its output mode."""
        # Opening it first refuses what is missing, locked or foreign; the shell would make a new file.
        with self._open(write=write) as engine:
            status = run_shell(engine.duck("The shell"), write=write, mode=mode)
        self.close()
        return status

    def status(self) -> Rows:
        """One row: what is loaded, propagated and run."""
        with self._open() as engine:
            return self._table(engine.table(sql("data/status")))

    def runs(self) -> Rows:
        """One row per run, in brief. The relation `runs` has every setting."""
        with self._open() as engine:
            return self._table(engine.table(sql("evaluate/runs/listed")))

    def drop_runs(self, run_ids: int | Iterable[int]) -> None:
        """Removes runs with their predictions and results."""
        with self._open(write=True) as engine:
            drop_runs(engine, run_ids if isinstance(run_ids, Iterable) else [run_ids])

    def methods(self, name: str | None = None) -> Rows:
        """One row per predictor and ranker, with its formula and source. With a name, that one in full."""
        return self._table(self._catalogue.describe() if name is None else self._catalogue.describe_one(name))

    def method_sql(self, name: str, **settings: Any) -> str:
        """One query that gives the method's leave-one-out predictions, in any DuckDB client.

        The settings are those of `predict`, such as `horizon` and `threshold`.
        """
        from ..methods.standalone import standalone_query

        self._needs_duckdb("--sql")
        with self._open() as engine:
            dataset = Dataset.read(engine)
            dataset.require_ratings()
            if self._catalogue.needs_network(name):
                name += "@direct"
                note(f"This is {name}. Name another network after the @.")
            method = self._catalogue.with_template(name, dataset, "has no single query")
            return standalone_query(engine, dataset, method, *self._settings(engine, settings)[:2])
