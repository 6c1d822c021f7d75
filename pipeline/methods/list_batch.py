"""One batch of users who get lists, and the items that those lists may hold."""

from dataclasses import dataclass
from functools import cached_property

from ..db.engine import among, no_rows, without
from ..db.scope import Scope
from ..db.templates import Relation, sql
from ..evidence.needs import Context

PAIR = ("user_key", "item_key")
NO_PAIRS = no_rows(user_key="integer", item_key="integer")


@dataclass(frozen=True)
class ListRequest:
    """A filter has user_key and item_key. A row without a user applies to everybody."""

    n: int
    candidates: Relation | None = None
    excluded: Relation = NO_PAIRS
    own_candidates: bool = False  # whether any candidate is for one user alone


@dataclass
class ListBatch:
    scope: Scope
    context: Context
    users: str
    request: ListRequest
    size: int = 1  # its users
    pairs_scored: int = 0  # it sizes the next batch

    def shortlist(self, items: Relation, pulled_down: Relation | None = None, least: int = 0) -> str:
        """The pairs to score, given an order of the `items` (item_key, score) that is the same for every user.

        `pulled_down` (user_key, items) counts the items that may fall behind their place in that order for a user.
        It has enough for a list, or for one of `least` items if that is longer.
        """
        if self.request.own_candidates:
            return self.every_pair(items)
        lowered = pulled_down or no_rows(user_key="integer", items="bigint")
        inputs = {"users": self.users, "barred": self._barred, "pulled_down": lowered}
        depths = self.scope.table("methods/lists/depths", n=max(self.request.n, least), **inputs)
        deepest = self.scope.engine.highest(depths, "depth", 0)
        return self.scope.table(
            "methods/lists/leaders",
            items=self.allowed_items(items),
            depths=depths,
            deepest=deepest,
            kind=self.context.known.kind,
        )

    def every_pair(self, items: Relation) -> str:
        """Each user with each of the `items` that the filters allow."""
        if self.request.own_candidates:
            return self.scope.table(among(self._own_candidates, self.allowed_items(items), "item_key"))
        return self.scope.table("methods/lists/every_pair", items=self.allowed_items(items), users=self.users)

    def allowed(self, scores: Relation) -> Relation:
        scores = self.allowed_items(scores)
        if self.request.own_candidates:
            scores = among(scores, self._own_candidates, *PAIR)
        return without(scores, self._barred, *PAIR)

    def allowed_items(self, rows: Relation) -> Relation:
        if self.request.candidates:
            rows = among(rows, self.request.candidates, "item_key")
        if self.request.excluded is NO_PAIRS:
            return rows
        return without(rows, sql("methods/lists/for_everybody", filter=self.request.excluded), "item_key")

    @cached_property
    def _own_candidates(self) -> str:
        return self.scope.table("methods/lists/own_candidates", candidates=self.request.candidates, users=self.users)

    @cached_property
    def _barred(self) -> str:
        inputs = {"known": self.context.known.ratings, "excluded": self.request.excluded, "users": self.users}
        return self.scope.table("methods/lists/barred", **inputs)
