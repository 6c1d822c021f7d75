"""Lists and predictions for use. These calls only read the database."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..core.errors import TrustrecError
from ..core.settings import EvidenceSettings, NetworkSettings, sort_settings
from ..data.dataset import Dataset
from ..db.engine import Engine, Table
from ..db.scope import Scope
from ..db.templates import Query
from ..evidence.scoring import Workspace
from ..methods.ranking import check_length, default_ranker, list_method
from ..networks.building import Networks
from .base import Base, Rows

if TYPE_CHECKING:
    from ..methods.listers import Listers
    from ..recommend.filters import Items


class Serving(Base[Rows]):
    def recommend(
        self,
        user: str | int | None = None,
        n: int = 10,
        *,
        all: bool = False,
        method: str | None = None,
        candidates: "Items | None" = None,
        exclude: "Items | None" = None,
        output: str | os.PathLike[str] | None = None,
        raw: bool = False,
        **settings: Any,
    ) -> Rows:
        """The `n` best items that the user has not rated or, with `all`, every user's.

        `candidates` and `exclude` take a file, a query, a DataFrame or a list of ids. With `output` the rows go
        to that file, and one row about it comes back. The settings are those of `trustrec recommend`.
        """
        from ..data.ids import find_user
        from ..recommend.recommending import recommendations

        self._needs_duckdb("recommend")
        if all == (user is not None):
            raise TrustrecError("Name one user, or ask for everybody's lists with --all. Give one of the two.")
        check_length(n)
        with self._open() as engine:
            workspace = self._workspace(engine, settings)
            name = default_ranker(workspace.dataset) if method is None else method.strip()
            chosen = list_method(self._catalogue, name, workspace.dataset)
            user_key = None if all else find_user(engine, user)
            rows = recommendations(workspace, self._listers, chosen, user_key, int(n), candidates, exclude)
            return self._deliver(engine, rows, output, raw, [candidates, exclude], holds_lists=True)

    @cached_property
    def _listers(self) -> "Listers":
        from ..methods.listers import Listers

        return Listers()

    @contextmanager
    def _open(self, *, write: bool = False, create: bool = False) -> Iterator[Engine]:
        # A statement of the user's own can change the data without changing its fingerprints.
        if write and "_listers" in vars(self):
            self._listers.expire()
        with super()._open(write=write, create=create) as engine:
            yield engine

    def _workspace(self, engine: Engine, settings: dict[str, Any]) -> Workspace:
        """All the loaded data. Its networks are yet to be obtained."""
        sort_settings(settings, NetworkSettings, EvidenceSettings)
        dataset = Dataset.read(engine)
        dataset.require_ratings()
        network, evidence, _ = self._settings(engine, settings)
        return Workspace(engine, dataset, Networks(network), evidence)

    def _deliver(
        self,
        engine: Engine,
        rows: AbstractContextManager[Query],
        output: str | os.PathLike[str] | None,
        raw: bool,
        inputs: list[object],
        *,
        holds_lists: bool = False,
    ) -> Rows:
        """The path is checked before the work of entering `rows`."""
        if output is None:
            if raw:
                raise TrustrecError("--raw is for a CSV file. Add --output, or leave it out.")
            with rows as query:
                return self._table(engine.table(query))
        from ..data.exporting.writing import Output

        file = Output(engine, output, raw=raw, inputs=inputs, holds_lists=holds_lists)
        with rows as query:
            return self._table(Table(["file", "rows"], [(os.fspath(output), file.write(Scope(engine), query))]))
