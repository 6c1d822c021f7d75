"""From rows of ratings or events to one row per user and item."""

from typing import Any

from ...core.errors import TrustrecError
from ...db.duck import DuckEngine
from ...db.engine import rows_of, shape_of
from ...db.scope import Scope
from ...db.storage import rebuilt
from ...db.templates import Query, Relation, sql
from ..dataset import Dataset
from ..reading import Reading
from .events import zero_counts
from .inputs import Input
from .keys import add_keys
from .scale import EVENT_SCALE, GivenScale, fit_scale
from .summary import RatingCounts

STORED = "_store.ratings"


def store_ratings(
    scope: Scope, given: Input, scale: GivenScale, *, events: bool, append: bool
) -> tuple[RatingCounts, dict[str, Any]]:
    """Returns the counts, and the columns of `_store.dataset` that change. It closes the scope, to free the input."""
    engine = scope.engine
    earlier = STORED if append else shape_of(STORED)
    with Scope(engine) as steps:
        if events:
            zeros, repeats = zero_counts(engine, given), 0
            rows = rows_of(steps.table("data/loading/summed_events", given=given.relation, earlier=earlier))
            scope.close()
        else:
            keyed = _sorted(steps, given.relation, earlier, timed=append or given.timed)
            scope.close()
            zeros, (rows, repeats) = 0, _latest(steps, keyed)
        with rebuilt(engine, emptied=["ratings"], extended=[]):
            engine.append(STORED, rows)
            steps.close()
        counts = RatingCounts(**engine.record(sql("data/loading/rating_counts")), repeats=repeats, zero_counts=zeros)
        if not counts.ratings:
            raise TrustrecError(f"Every count in {given.label} is 0, so it holds no events. Check its columns.")
        return counts, {"ratings": counts.ratings, **(EVENT_SCALE if events else fit_scale(steps, given, scale))}


def keyed_test_ratings(scope: Scope, reading: Reading) -> Relation:
    """A test file's rows, with user_key, item_key and rating. New ids get keys, and repeats go as in a load."""
    for kind in ("user", "item"):
        add_keys(scope.engine, kind, [(reading.relation, f"{kind}_id")])
    given, earlier = reading.relation, shape_of(STORED)
    if Dataset.read(scope.engine).events:
        return scope.table("data/loading/summed_events", given=given, earlier=earlier)
    return scope.table(_latest(scope, _sorted(scope, given, earlier, timed=True))[0])


def _sorted(scope: Scope, given: Relation, earlier: Relation, *, timed: bool) -> Relation:
    """The ratings by user and item. A column of NULL times would make the sort slower."""
    keyed = sql("data/loading/keyed_ratings", given=given, earlier=earlier)
    columns = ["user_key", "item_key", "rating", "position", *(["rated_at"] if timed else [])]
    table = scope.table("data/loading/sorted_ratings", keyed=keyed, columns=columns)
    return table if timed else sql("data/loading/undated_ratings", keyed=table)


def _latest(scope: Scope, keyed: Relation) -> tuple[Query, int]:
    """The latest rating of each pair, and how many others there are."""
    keeps_order = isinstance(scope.engine, DuckEngine)
    repeated = sql("data/loading/adjacent_pairs" if keeps_order else "data/loading/repeated_pairs", keyed=keyed)
    superseded = scope.table("data/loading/superseded_ratings", keyed=keyed, repeated=repeated)
    repeats = scope.engine.count(superseded)
    # With an input that is known to be empty, the planner leaves out the join.
    superseded_rows = superseded if repeats else shape_of(superseded)
    return sql("data/loading/latest_ratings", keyed=keyed, superseded=superseded_rows), repeats
