"""The load stage: users' tables become the stored ratings and edges."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from ...core.console import progress
from ...core.errors import TrustrecError
from ...db.duck import DuckEngine
from ...db.engine import Engine
from ...db.scope import Scope
from ...db.storage import rebuilt
from ...db.templates import sql
from ..dataset import Dataset
from ..reading import DISTRUST, RATINGS, TRUST, Reading, Source, read_table
from .ids import lookalikes, refuse_unrelated
from .options import LoadOptions
from .summary import EdgeCounts, LoadSummary, RatingCounts, counted

SHAPES = {"ratings": RATINGS, "trust": TRUST, "distrust": DISTRUST}
LISTS = ("trust", "distrust")


def load(scope: Scope, sources: "Mapping[str, Source | list[Source] | None]", options: LoadOptions) -> LoadSummary:
    """Each input that is given replaces its earlier rows, or with `append` adds to them. Call it inside a stage."""
    engine = scope.engine
    sources = {name: sources[name] for name in SHAPES if sources.get(name) is not None}
    options.check(list(sources))
    with progress("Loading", len(sources) + 3) as advance:
        scale = given_scale(engine, options)
        readings = {}
        for name, source in sources.items():
            asked = options.for_reader(name) | {"scale": scale["bounds"] if name == "ratings" else None}
            readings[name] = read_table(engine, f"given_{name}", source, SHAPES[name], **asked)
            advance(1)
        _store_rejected(engine, readings, options)
        emptied = set_aside(engine, readings, options)
        keys = ["user_keys", "item_keys"] if "ratings" in sources else ["user_keys"]
        with rebuilt(engine, emptied=emptied, extended=keys):
            return store(engine, readings, options, advance)


def given_scale(engine: Engine, options: LoadOptions) -> dict[str, Any]:
    """The `bounds` and the `step` that the user gave, now or for the rows being added to."""
    earlier = engine.record(sql("all_rows", relation="_store.dataset"))
    bounds = (earlier["scale_min"], earlier["scale_max"]) if options.append and earlier["scale_given"] else None
    step = earlier["scale_step"] if options.append and earlier["step_given"] else None
    return {"bounds": options.bounds or bounds, "step": options.step or step}


def set_aside(engine: Engine, given: Collection[str], options: LoadOptions) -> list[str]:
    """Copies the rows that stay. Names the stored tables to be emptied before `store` fills them again."""
    emptied = []
    if "ratings" in given:
        engine.define("kept_ratings", sql("all_rows" if options.append else "no_rows", relation="_store.ratings"))
        emptied += ["ratings"]
    if any(name in given for name in LISTS):
        replaced = [] if options.append else list(given)
        engine.define("kept_statements", sql("data/loading/kept", relation="_store.statements", replaced=replaced))
        emptied += ["statements", "edges"]
    return emptied


def store(
    engine: Engine, readings: dict[str, Reading], options: LoadOptions, advance: Callable[[float], None]
) -> LoadSummary:
    """Stores the relations `given_ratings`, `given_trust` and `given_distrust`, on any engine."""
    earlier = engine.record(sql("all_rows", relation="_store.dataset"))
    lists = [name for name in LISTS if name in readings]
    has_ratings = "ratings" in readings
    users = [(f"given_{name}", end) for name in lists for end in ("source_id", "target_id")]
    if has_ratings:
        users.append(("given_ratings", "user_id"))
    engine.append("_store.user_keys", sql("data/loading/new_keys", kind="user", mentions=users))
    advance(1)

    facts, rating_counts, edge_counts = dict(earlier), None, None
    if has_ratings:
        rating_counts, facts_now = _store_ratings(engine, readings["ratings"], options)
        facts |= facts_now
    advance(1)
    if lists:
        edge_counts, facts_now = _store_edges(engine, lists)
        facts |= facts_now
    if not options.allow_unrelated:
        refuse_unrelated(engine, readings)

    generated = set(earlier["generated_parts"].split()) - (set() if options.append else set(readings))
    generated |= set(readings) if options.generated else set()
    facts |= {"generated": bool(generated), "generated_parts": " ".join(sorted(generated))}
    engine.replace("_store.dataset", sql("data/loading/dataset", columns=list(facts)).bind(**facts))
    notes = lookalikes(engine, "user") + (lookalikes(engine, "item") if has_ratings else [])
    notes += _consequences(engine, earlier, facts, readings, options)
    changed = earlier["edges_fingerprint"] != facts["edges_fingerprint"]
    return LoadSummary(Dataset.read(engine), readings, rating_counts, edge_counts, changed, notes)


def _store_ratings(engine: Engine, reading: Reading, options: LoadOptions) -> tuple[RatingCounts, dict[str, Any]]:
    engine.append(
        "_store.item_keys", sql("data/loading/new_keys", kind="item", mentions=[("given_ratings", "item_id")])
    )
    timed = reading.timed or options.append
    engine.define("keyed_ratings", sql("data/loading/keyed_ratings", timed=timed, append=options.append))
    engine.drop("given_ratings", "given_ratings_rows", "kept_ratings")
    in_order = isinstance(engine, DuckEngine)
    engine.define("superseded_ratings", sql("data/loading/superseded_ratings", timed=timed, in_order=in_order))
    repeats = engine.count("superseded_ratings")
    engine.append(
        "_store.ratings", sql("data/loading/latest_ratings", staged=True, timed=timed, any_superseded=repeats > 0)
    )
    engine.drop("keyed_ratings")

    given = given_scale(engine, options)
    scale = engine.record(sql("data/loading/scale", **given))
    if scale.pop("off_scale"):
        raise TrustrecError(
            f"Ratings loaded earlier lie outside the scale {scale['scale_min']:g} to {scale['scale_max']:g}. "
            "Widen --scale, or load without --append."
        )
    if scale["scale_step"] > scale["scale_max"] - scale["scale_min"] + 1e-9:
        raise TrustrecError(
            f"--step {scale['scale_step']:g} is more than the scale, {scale['scale_min']:g} to "
            f"{scale['scale_max']:g}. Give a smaller step, or --scale."
        )
    facts = engine.record(sql("data/loading/rating_facts", **scale))
    counts = RatingCounts(facts.pop("users"), facts.pop("items"), repeats)
    return counts, facts | scale | {"scale_given": bool(given["bounds"]), "step_given": bool(given["step"])}


def _store_edges(engine: Engine, lists: list[str]) -> tuple[EdgeCounts, dict[str, Any]]:
    engine.append("_store.statements", sql("data/loading/statements", lists=lists))
    engine.define("judged_edges", sql("data/loading/judged_edges"))
    engine.append("_store.edges", sql("data/loading/resolved_edges", judged="judged_edges"))
    return EdgeCounts(**engine.record(sql("data/loading/edge_counts"))), engine.record(sql("data/loading/edge_facts"))


def _store_rejected(engine: Engine, readings: dict[str, Reading], options: LoadOptions) -> None:
    replaced = [] if options.append else list(readings)
    engine.define("kept_rejected", sql("data/loading/kept", relation="_store.rejected_rows", replaced=replaced))
    engine.replace("_store.rejected_rows", sql("all_rows", relation="kept_rejected"))
    for name, reading in readings.items():
        if reading.bad_rows:
            engine.append(
                "_store.rejected_rows", sql("data/loading/rejected_rows", list=name).bind(source=reading.label)
            )


def _consequences(
    engine: Engine, earlier: dict[str, Any], now: dict[str, Any], given: Collection[str], options: LoadOptions
) -> list[str]:
    """Drops what rested on the earlier edges, and says what became of the earlier data."""
    notes = []
    if "ratings" not in given and earlier["ratings"]:
        notes.append(f"Kept the {counted(earlier['ratings'], 'rating')} loaded earlier.")
    for found in engine.records(sql("data/loading/lists")):
        if found["list"] not in given:
            notes.append(f"Kept the {found['list']} list loaded earlier, of {counted(found['statements'], 'row')}.")
    changed = [
        part
        for part in ("ratings", "edges")
        if earlier[f"{part}_fingerprint"] not in (None, now[f"{part}_fingerprint"])
    ]
    if changed:
        verb = "Added to" if options.append else "Replaced"
        notes.append(f"{verb} the earlier {' and '.join(changed)}. Stored runs stay, marked as of earlier data.")
    return notes
