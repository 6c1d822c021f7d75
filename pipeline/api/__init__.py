"""The public class. The command line is its other face."""

from typing import TYPE_CHECKING

from ..db.engine import Engine, Table
from ..db.templates import Query
from .base import Rows
from .browsing import Browsing
from .explaining import Explaining
from .exporting import Exporting
from .reporting import Reporting
from .stages import Stages

if TYPE_CHECKING:
    import pandas as pd


class Project(Stages[Rows], Browsing[Rows], Explaining[Rows], Exporting[Rows], Reporting[Rows]):
    """Every call, whatever form its rows come back in."""


class Trustrec(Project["pd.DataFrame"]):
    """A trustrec database. It offers what the command line does, with DataFrames in and out."""

    def _rows(self, engine: Engine, query: Query) -> "pd.DataFrame":
        return engine.frame(query)

    def _table(self, table: Table) -> "pd.DataFrame":
        return table.frame()
