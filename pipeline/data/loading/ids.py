"""Looks for ids that were meant to match and do not."""

from ...core.errors import TrustrecError
from ...db.engine import Engine
from ...db.templates import sql
from ..reading import Reading


def refuse_unrelated(engine: Engine, readings: dict[str, Reading]) -> None:
    """A short list may well have no rater in it, but then it shares a user with the other list."""
    lists = engine.records(sql("data/loading/overlap"))
    if not any(found["rater_example"] for found in lists):
        return
    related = any(found["raters"] for found in lists)
    for found in lists:
        if not found["raters"] and not (related and found["shared"]):
            name = found["list"]
            label = readings[name].label if name in readings else f"the {name} list loaded earlier"
            fix = "Check the files and the columns" if name in readings else "Load it again too, or use another --db"
            raise TrustrecError(
                f"No user in {label} has a rating, so the ids probably do not match: it has ids such as "
                f"{found['example']!r}, and the ratings such as {found['rater_example']!r}. "
                f"{fix}. If this is intended, pass --allow-unrelated."
            )


def lookalikes(engine: Engine, kind: str) -> list[str]:
    """Ids are text, so these stay apart. They may come from typing, or from a column saved as floats."""
    ids = [repr(row["id"]) for row in engine.records(sql("data/loading/lookalike_ids", kind=kind))]
    return [f"Some ids look alike and count as different, such as the {kind}s {' and '.join(ids)}."] if ids else []
