"""Makes top-N lists, a batch of users at a time. Serving and measuring both come through here."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

import duckdb

from ..core.console import progress
from ..db.templates import Query, sql
from ..evidence.scoring import Workspace
from ..networks.building import SEARCHES
from .catalogue import Method

# A batch aims at this many scored (user, item) pairs.
BATCH_ROWS = 2_000_000
_numbers = count()


@dataclass(frozen=True)
class Wish:
    """Which lists are wanted. A filter is "items" or "pairs", and lies in `list_candidates` or `list_excluded`."""

    n: int
    candidates: str | None = None
    excluded: str | None = None


class Lister(ABC):
    """Making one works out what depends on the known ratings alone. That is kept until `close`."""

    def __init__(self, workspace: Workspace, method: Method, known: str) -> None:
        self.engine, self.method, self.known = workspace.engine.duck("A top-N list"), method, known
        self._prefix = f"lister_{next(_numbers)}"
        self._kept: list[str] = []

    def close(self) -> None:
        self.engine.drop(*self._kept)

    def define_lists(self, workspace: Workspace, users: str, wish: Wish) -> None:
        """Defines `list_rows` for the users in a relation. Call it inside a stage.

        Its columns are user_key, rank, item_key, item_id, score, support, and what else the method has.
        """
        engine, by_block = self.engine, self.method.network in SEARCHES
        engine.define(
            "list_places", sql("methods/lists/places", users=users, networks=workspace.networks, by_block=by_block)
        )
        first, end = 0, engine.count("list_places")
        size = max(1, BATCH_ROWS // workspace.dataset.ratings)  # no user has more items than that
        with progress(f"Listing by {self.method.name}", end) as advance:
            # Without users there is one empty batch, which gives the table its columns.
            while first < max(end, 1):
                engine.define("batch_users", sql("methods/lists/batch", first=first, size=size))
                engine.define("list_barred", sql("methods/lists/barred", known=self.known, wish=wish))
                engine.define(
                    "list_batch", sql("methods/lists/top", scores=self._scores(workspace, wish).text, wish=wish)
                )
                (engine.append if first else engine.define)("list_rows", sql("all_rows", relation="list_batch"))
                advance(min(size, end - first))
                first += size
                size = max(1, min(4 * size, 2048, size * BATCH_ROWS // max(self._work(), 1)))

    @abstractmethod
    def _scores(self, workspace: Workspace, wish: Wish) -> Query:
        """For `batch_users`: user_key, item_key, score and support of every item that could make a list."""

    def _work(self) -> int:
        """How many pairs the last batch scored."""
        return self.engine.highest("list_batch", "batch_scores", 0)

    def _keep(self, name: str, query: Query) -> str:
        self._kept.append(f"{self._prefix}_{name}")
        # Totals by up to a million dense keys are three times as quick in an array as in a hash table.
        self.engine.execute(sql("db/set", name="perfect_ht_threshold").bind(value=20))
        try:
            self.engine.define(self._kept[-1], query)
        finally:
            with suppress(duckdb.Error):  # a failed stage takes no more statements
                self.engine.execute(sql("methods/lists/reset", name="perfect_ht_threshold"))
        return self._kept[-1]

    def _define_links(self, workspace: Workspace) -> None:
        context = {"networks": workspace.networks, "threshold": workspace.settings.threshold}
        self.engine.define("list_links", sql("methods/lists/links", network=self.method.network, **context))

    def _define_shortlist(self, standing: str, wish: Wish, *, ordered: bool = True, voices: str | None = None) -> None:
        """`standing` has every known item, and if `ordered` a score that orders them for all users alike."""
        deepest = None
        if ordered:
            self.engine.define("list_depths", sql("methods/lists/depths", wish=wish, voices=voices))
            deepest = self.engine.highest("list_depths", "depth", 0)
        self.engine.define(
            "list_shortlist", sql("methods/lists/shortlist", standing=standing, wish=wish, deepest=deepest)
        )
