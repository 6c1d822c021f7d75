"""Digests of the stored content. Runs keep them, to tell whether they belong to the current data."""

from hashlib import md5
from typing import Any

from ...db.engine import Engine
from ...db.templates import sql


def fingerprint(engine: Engine, part: str, facts: dict[str, Any]) -> str | None:
    """Of the stored `ratings` or `edges`. `facts` is the row of `_store.dataset` that describes them."""
    digest = _digest(engine, part, facts)
    former = {row["digest"]: row["fingerprint"] for row in engine.records("_store.former_fingerprints")}
    return digest and str(former.get(digest, digest))


def keep_former_fingerprints(engine: Engine, facts: dict[str, Any]) -> None:
    """Lets data that version 0.1.0 stored keep its fingerprints, whenever it is loaded again."""
    for part in () if facts["portable_fingerprints"] else ("ratings", "edges"):
        if (former := facts[f"{part}_fingerprint"]) and (digest := _digest(engine, part, facts)):
            engine.append_records("_store.former_fingerprints", [{"digest": digest, "fingerprint": former}])
    facts["portable_fingerprints"] = True


def _digest(engine: Engine, part: str, facts: dict[str, Any]) -> str | None:
    if part == "edges":
        content, second, scale = sql("data/loading/edge_content"), "user", []
    else:
        scale = [float(facts[f"scale_{name}"]) + 0.0 for name in ("min", "max", "step")]  # -0.0 becomes 0.0
        content, second = sql("data/loading/rating_content", lowest=scale[0], span=scale[1] - scale[0] or 1), "item"
    found = engine.record(sql("data/loading/digest", content=content, second=second))
    text = " ".join(map(str, (found["row_count"], found["digest"], *scale)))
    return md5(text.encode(), usedforsecurity=False).hexdigest() if found["row_count"] else None
