"""From rows of ratings or events to one row per user and item."""

from ...db.engine import rows_of
from ...db.scope import Scope
from ...db.templates import Relation, sql
from ..reading import Reading


def keyed_test_ratings(scope: Scope, reading: Reading) -> Relation:
    """A test file as (user_key, item_key, rating). New ids get keys, and repeats are resolved as in a load."""
    scope.engine.define("given_ratings", rows_of(reading.relation))
    for kind in ("user", "item"):
        keys = sql("data/loading/new_keys", kind=kind, mentions=[("given_ratings", f"{kind}_id")])
        scope.engine.append(f"_store.{kind}_keys", keys)
    return scope.table("data/loading/latest_ratings")
