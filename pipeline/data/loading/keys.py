"""Gives ids their keys, and looks for ids that were meant to match and do not."""

from collections.abc import Mapping, Sequence

from ...core import TrustrecError, option
from ...db import Engine, Relation, sql
from ...db.compacting import rebuilt
from .inputs import Input


def add_all_keys(engine: Engine, ratings: Input | None, edges: Sequence[Input]) -> None:
    ends = ("source_id", "target_id")
    users = [(reading.relation, end) for given in edges for reading in given.readings for end in ends]
    with rebuilt(engine, emptied=[], extended=["user_keys", "item_keys"] if ratings else ["user_keys"]):
        if ratings:
            users.append((ratings.relation, "user_id"))
            add_keys(engine, "item", [(ratings.relation, "item_id")])
        add_keys(engine, "user", users)


def add_keys(engine: Engine, kind: str, mentions: Sequence[tuple[Relation, str]]) -> None:
    """`kind` is user or item. Each mention is a relation and its column of ids."""
    engine.append(f"_store.{kind}_keys", sql("data/loading/new_keys", kind=kind, mentions=mentions))


def refuse_unrelated(engine: Engine, labels: Mapping[str, str]) -> None:
    """A few blocks may well have no rater among them, but then they share a user with the trust edges."""
    inputs = engine.records(sql("data/loading/overlap"))
    related = any(found["raters"] for found in inputs)
    for found in inputs:
        if not found["raters"] and not (related and found["shared"]):
            name = found["input"]
            label = labels.get(name, f"the {name} loaded earlier")
            fix = "Check the files and the columns" if name in labels else "Load it again too, or use another database"
            raise TrustrecError(
                f"No user in {label} has a rating, so the ids probably do not match: it has ids such as "
                f"{found['example']!r}, and the ratings such as {found['rater_example']!r}. "
                f"{fix}. If this is intended, pass {option('allow_unrelated', True)}."
            )


def lookalikes(engine: Engine, kind: str) -> list[str]:
    """Ids are text, so these stay apart. They may come from typing, or from a column saved as floats."""
    ids = [repr(row["id"]) for row in engine.records(sql("data/loading/lookalike_ids", kind=kind))]
    return [f"Some ids look alike and count as different, such as the {kind}s {' and '.join(ids)}."] if ids else []
