"""Digests of the stored content. Runs keep them, to tell whether they belong to the current data."""

from dataclasses import replace
from hashlib import md5

from ...db import Engine, sql
from .state import State


def fingerprint(engine: Engine, part: str, state: State) -> str | None:
    """Of the stored `ratings` or `edges`."""
    digest = _digest(engine, part, state)
    former = {row["digest"]: row["fingerprint"] for row in engine.records("_store.former_fingerprints")}
    return digest and str(former.get(digest, digest))


def keep_former_fingerprints(engine: Engine, state: State) -> State:
    """Lets data that version 0.1.0 stored keep its fingerprints, whenever it is loaded again."""
    if not state.portable_fingerprints:
        for part, former in (("ratings", state.ratings_fingerprint), ("edges", state.edges_fingerprint)):
            if former and (digest := _digest(engine, part, state)):
                engine.append_records("_store.former_fingerprints", [{"digest": digest, "fingerprint": former}])
    return replace(state, portable_fingerprints=True)


def _digest(engine: Engine, part: str, state: State) -> str | None:
    if part == "edges":
        content, second, scale = sql("data/loading/edge_content"), "user", []
    else:
        scale = [float(end) + 0.0 for end in (state.scale_min, state.scale_max, state.scale_step)]  # -0.0 becomes 0.0
        content, second = sql("data/loading/rating_content", lowest=scale[0], span=scale[1] - scale[0] or 1), "item"
    found = engine.record(sql("data/loading/digest", content=content, second=second))
    text = " ".join(map(str, (found["row_count"], found["digest"], *scale)))
    return md5(text.encode(), usedforsecurity=False).hexdigest() if found["row_count"] else None
