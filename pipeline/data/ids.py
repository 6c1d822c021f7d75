"""Finds a user or an item by its id."""

from ..core.errors import TrustrecError
from ..db.engine import Engine
from ..db.templates import sql


def find_user(engine: Engine, user_id: object) -> int:
    """The key of a user with a rating or an edge in the current data."""
    return _find(engine, "user", id_text(user_id))


def find_item(engine: Engine, item_id: object) -> int:
    """The key of an item with a rating in the current data."""
    return _find(engine, "item", id_text(item_id))


def id_text(given: object) -> str:
    """pandas turns the id 7 into 7.0 in a row beside a rating, or in a column with a gap."""
    return str(int(given) if isinstance(given, float) and given.is_integer() else given)


def _find(engine: Engine, kind: str, wanted: str) -> int:
    for (key,) in engine.table(sql("recommend/key", kind=kind).bind(id=wanted)).rows:
        if engine.table(sql("recommend/present", kind=kind, key=key)).rows:
            return int(key)
    nearest = engine.table(sql("recommend/nearest", kind=kind).bind(id=wanted)).rows
    hint = f"Did you mean '{nearest[0][0]}'? " if nearest else ""
    raise TrustrecError(f"Unknown {kind} '{wanted}'. {hint}The relation `{kind}s` lists them all.")
