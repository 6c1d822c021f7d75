"""What a fit learns about the items: their neighbours, their factors, and what each user's followers like."""

from collections.abc import Mapping

from ....core import progress
from ....db import Relation, Scope, among, without
from ....db.arrays import from_arrays, to_arrays
from .likes import Likes, step
from .solvers import factorise

NEIGHBOURS = 30
MOST_ITEMS = 100_000  # only the most liked get neighbours and factors, which bounds the memory
PAIRS_PER_PART = 3_000_000  # the sums of a larger part no longer fit the processor's cache


def learn_catalogue(scope: Scope, likes: Likes, edges: Relation) -> dict[str, Relation]:
    with Scope(scope.engine) as work:
        # An item with one like needs no neighbours, since that rater is found as a co-rater.
        shared = SharedLikes(work, likes, fewest=2, most=MOST_ITEMS)
        nearest, of_followers = shared.similar_items(work, NEIGHBOURS), shared.of_followers(work, NEIGHBOURS, edges)
        matrix = step("matrix", sample=likes.sample, raters=likes.raters, items=likes.items, most=MOST_ITEMS)
        solved = from_arrays(work, factorise(to_arrays(work, matrix)))
        return {
            "neighbours": scope.table(step("neighbours", nearest=nearest, items=likes.items, keep=NEIGHBOURS)),
            "circle_likes": scope.table(step("circle_likes", nearest=of_followers)),
            "factors": scope.table(step("factors", solved=solved, items=likes.items)),
            "liked_items": scope.table(step("liked_items", items=likes.items)),
        }


def still_valid(scope: Scope, catalogue: Mapping[str, Relation], likes: Likes) -> dict[str, Relation]:
    """A stored catalogue, less what it says for items whose likes no longer count."""
    deserted = scope.table(step("deserted", fitted=catalogue["liked_items"], items=likes.items))
    if not scope.engine.count(deserted):
        return dict(catalogue)
    keys = {"neighbours": "neighbour_key", "circle_likes": "item_key", "factors": "item_key"}
    return {**catalogue, **{name: without(catalogue[name], deserted, key) for name, key in keys.items()}}


class SharedLikes:
    """Finds what an audience likes: those who like an item, or those who trust a user.

    Items and audiences with under `fewest` users are left out. Each result has subject_key, item_key and likeness.
    """

    def __init__(self, scope: Scope, likes: Likes, fewest: int, most: int = 2**31) -> None:
        self._fewest = fewest
        self._items = scope.table(step("scaled_items", items=likes.items, fewest=fewest, most=most))
        self._likes = scope.table(step("shared_likes", sample=likes.sample, raters=likes.raters, items=self._items))

    def similar_items(self, scope: Scope, keep: int, items: Relation | None = None) -> str:
        pairs = among(self._likes, items, "item_key") if items else self._likes
        return self._nearest(scope, keep, pairs, "user_key", "item_key")

    def of_followers(self, scope: Scope, keep: int, edges: Relation) -> str:
        return self._nearest(scope, keep, edges, "source_key", "target_key")

    def _nearest(self, scope: Scope, keep: int, pairs: Relation, user: str, subject: str) -> str:
        shape = {"user": user, "subject": subject, "fewest": self._fewest}
        audiences, table = scope.table(step("audiences", pairs=pairs, likes=self._likes, **shape)), None
        parts = 1 + scope.engine.highest(step("work", audiences=audiences), "pairs", 0) // PAIRS_PER_PART
        inputs = {"audiences": audiences, "likes": self._likes, "items": self._items, "of_items": subject == "item_key"}
        with progress("Finding similar items", parts) as advance:
            for part in range(parts):
                table = scope.gather(table, step("audience_likes", part=part, parts=parts, keep=keep, **inputs))
                advance(1)
        assert table
        return table
