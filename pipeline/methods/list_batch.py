"""One batch of users who get lists, and the items that those lists may hold."""

from dataclasses import dataclass
from functools import cached_property

from ..db import Relation, Scope, among, no_rows, sql, without
from ..evidence.needs import Context

FEW_USERS = 10  # for so few, planning the queries takes longer than running them
PAIR = ("user_key", "item_key")
NO_PAIRS = no_rows(user_key="integer", item_key="integer")
NONE_PULLED_DOWN = no_rows(user_key="integer", items="bigint")


def in_order(scope: Scope, scores: Relation, kind: str) -> str:
    """The items by their `scores` (item_key, score), for `ListBatch.shortlist`."""
    return scope.table("methods/lists/item_order", scores=scores, kind=kind)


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
    users: Relation
    request: ListRequest
    size: int = 1  # its users
    is_for_one_user: bool = False  # whether the whole call is
    pairs_scored: int = 0  # it sizes the next batch

    def shortlist(self, order: str, pulled_down: Relation = NONE_PULLED_DOWN, least: int = 0) -> str:
        """The pairs to score, given an `order` of the items that is the same for every user.

        `pulled_down` (user_key, items) counts the items that may fall behind their place in that order for a user.
        Each user gets enough pairs to fill its list, and at least `least`.
        """
        if self.request.own_candidates:
            return self.every_pair(order)
        allowed = self.allowed_items(order)
        return self.scope.table(
            "methods/lists/leaders",
            items=order if allowed is order else sql("methods/lists/renumbered", items=allowed),
            users=self.users,
            barred=self._barred,
            pulled_down=pulled_down,
            n=max(self.request.n, least),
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
