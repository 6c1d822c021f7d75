"""What the stored runs show, and a demo of it all."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, cast

from ..db.failures import explained
from .base import Base, Rows

if TYPE_CHECKING:
    from . import Project


class Reporting(Base[Rows]):
    def compare(self, a: str, b: str, *, run: int | None = None) -> Rows:
        """One row per segment: A's MAE less B's on the ratings that both predict, with its interval and p-value.

        A method comes from the run named before it, as in `3:cf`, else from `run`, else from the newest that has it.
        """
        from ..report.comparison import compare

        with self._open() as engine:
            return self._table(compare(engine, a, b, run))

    def report(
        self, output: str | Path = "report.html", *, runs: int | Iterable[int] = (), tables: str | Path | None = None
    ) -> Path:
        """Writes the findings as one HTML file, and returns its path.

        It draws on `runs`, or else on all runs of the newest data. The folder `tables` gets each table as
        Markdown, CSV and LaTeX.
        """
        from ..report.page import write_report

        with self._open() as engine:
            return write_report(engine, output, list(runs) if isinstance(runs, Iterable) else [runs], tables)

    def demo(self, *, users: int = 1000, seed: int = 0, output: str | Path = "trustrec-demo.html") -> Rows:
        """Runs the whole job on generated data, writes its report, and returns the default line-up's `results`.

        The database must be new, or hold only an earlier demo.
        """
        from ..demo import run_demo
        from ..report.page import report_path

        self._needs_duckdb("demo")
        with explained(self.db):
            report_path(output, self.db)
            results = run_demo(cast("Project[Rows]", self), users, seed)
        self.report(output)
        return results
