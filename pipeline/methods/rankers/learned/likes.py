"""Who likes what, as the ratings stand now. None of this is fitted, so new data counts at once."""

from typing import Self

from ....db import Relation, Scope, steps_in
from ....evidence.needs import Context
from ....networks.reputation import NOBODY, widely_distrusted
from ...list_batch import in_order
from ...voting import votes_of

# The most likes of one rater that are evidence, and the most co-raters that one item finds. This bounds the work
# that a bot or a blockbuster can cause.
MOST_LIKES = 300

step = steps_in("methods/rankers/learned")


class Likes:
    """`votes` has user_key, item_key, vote, events and rated_at. `kind` says whether items or users are rated."""

    def __init__(self, scope: Scope, votes: Relation, kind: str, distrusted: Relation) -> None:
        self.votes, self.kind, self.distrusted = votes, kind, distrusted
        self.variety = scope.engine.record(step("variety", votes=votes))
        items = step("items", votes=votes, distrusted=distrusted, kind=kind)
        self.items = scope.table(items.bind(recent_from=self.variety["recent_from"]))
        self.order = in_order(scope, step("liked_items", items=self.items), kind)
        self.raters = scope.table(step("raters", votes=votes, distrusted=distrusted))
        self.sample = scope.table(step("sample", votes=votes, raters=self.raters, items=self.items, most=MOST_LIKES))

    @classmethod
    def of(cls, scope: Scope, context: Context, *, heeds_edges: bool = True, with_counts: bool = True) -> Self:
        known = context.known.ratings
        if "rated_at" not in scope.engine.columns(known):  # a split leaves out times and counts
            known = scope.table("data/splits/detailed", side=known, with_counts=with_counts)
        distrusted = widely_distrusted(scope, context.dataset, context.networks.edges) if heeds_edges else NOBODY
        return cls(scope, votes_of(known, context.dataset), context.known.kind, distrusted)
