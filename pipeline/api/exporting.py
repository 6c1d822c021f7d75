"""Writing files."""

import os

from ..data.splits import Split
from ..db.templates import Query
from .base import Base, Rows


class Exporting(Base[Rows]):
    def export(self, what: str, output: str | os.PathLike[str], *, raw: bool = False, **parameters: object) -> Rows:
        """Writes a public relation or a query to a .parquet, .csv or .xlsx file. Returns its name and rows.

        In CSV, text that a spreadsheet would run as a formula gets an apostrophe in front, unless `raw`.
        """
        from ..data.exporting.export import export_rows

        with self._open() as engine:
            query = Query("your query", what).bind(**parameters)
            return self._table(export_rows(engine.duck("export"), query, output, raw=raw))

    def export_split(
        self,
        split: str,
        output: str | os.PathLike[str],
        *,
        seed: int = 0,
        undated_edges_known: bool = False,
        type: str = "csv",
        raw: bool = False,
    ) -> Rows:
        """Writes train_0, test_0… and edges into a folder, as `predict` splits them. Returns the files."""
        from ..data.exporting.export import export_split

        protocol = Split.parse(split, seed, undated_edges_known=undated_edges_known)
        with self._open() as engine:
            return self._table(export_split(engine.duck("export"), protocol, output, type, raw=raw))
