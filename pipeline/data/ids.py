"""Finds a user or an item by its id."""

import unicodedata

from ..core.errors import UnknownItemError, UnknownUserError
from ..db import Engine, Query, sql
from .dataset import STORED_EDGES, STORED_RATINGS

# Keys outlive a reload, so an id is in the current data only if one of these columns has its key.
MENTIONS = {
    "user": [(STORED_RATINGS, "user_key"), (STORED_EDGES, "source_key"), (STORED_EDGES, "target_key")],
    "item": [(STORED_RATINGS, "item_key")],
}
# The blanks that a load drops from the ends of an id. Line breaks are not among them.
BLANKS = " \t\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))


def current(kind: str) -> Query:
    """The keys of the users with a rating or an edge, or of the items with a rating."""
    return sql("data/ids/current", kind=kind, mentions=MENTIONS[kind])


def find_key(engine: Engine, kind: str, given: object) -> int:
    wanted = id_text(given)
    for (key,) in engine.table(sql("data/ids/key", kind=kind).bind(id=wanted)).rows:
        if any(engine.records(sql("data/ids/mentioned", mention=mention, key=key)) for mention in MENTIONS[kind]):
            return int(key)
    nearest = engine.table(sql("data/ids/nearest", current=current(kind), kind=kind).bind(id=wanted)).rows
    hint = f"Did you mean '{nearest[0][0]}'? " if nearest else ""
    error = UnknownUserError if kind == "user" else UnknownItemError
    raise error(f"Unknown {kind} '{wanted}'. {hint}The relation `{kind}s` lists them all.")


def id_text(given: object) -> str:
    """The id as a load stores it. pandas turns 7 into 7.0 in a row beside a rating, or in a column with a gap."""
    text = str(int(given) if isinstance(given, float) and given.is_integer() else given)
    return unicodedata.normalize("NFC", text.strip(BLANKS))
