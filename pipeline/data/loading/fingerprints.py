"""Digests of the stored content. Runs keep them, to tell whether they belong to the current data."""

from collections.abc import Mapping
from hashlib import md5
from typing import Any

from ...db.engine import Engine
from ...db.templates import Query, sql


def fingerprint(engine: Engine, part: str, facts: Mapping[str, Any]) -> str | None:
    """Of the stored `ratings` or `edges`. `facts` is the row of `_store.dataset` that describes them."""
    digest = _digest(engine, part, facts)
    former = {row["digest"]: row["fingerprint"] for row in engine.records("_store.former_fingerprints")}
    return digest and str(former.get(digest, digest))


def keep_former_fingerprints(engine: Engine, facts: Mapping[str, Any]) -> None:
    """Lets data that version 0.1.0 stored keep its fingerprints, whenever it is loaded again."""
    for part in () if facts["portable_fingerprints"] else ("ratings", "edges"):
        if (former := facts[f"{part}_fingerprint"]) and (digest := _digest(engine, part, facts)):
            engine.append_records("_store.former_fingerprints", [{"digest": digest, "fingerprint": former}])


def _digest(engine: Engine, part: str, facts: Mapping[str, Any]) -> str | None:
    if part == "edges":
        return _digest_of(engine, sql("data/loading/edge_content"), "user")
    low, high, step = (float(facts[f"scale_{name}"]) + 0.0 for name in ("min", "max", "step"))  # -0.0 becomes 0.0
    content = sql("data/loading/rating_content", lowest=low, span=high - low or 1)
    return _digest_of(engine, content, "item", low, high, step)


def _digest_of(engine: Engine, content: Query, second: str, *scale: float) -> str | None:
    found = engine.record(sql("data/loading/digest", content=content, second=second))
    text = " ".join(map(str, (found["row_count"], found["digest"], *scale)))
    return md5(text.encode(), usedforsecurity=False).hexdigest() if found["row_count"] else None
