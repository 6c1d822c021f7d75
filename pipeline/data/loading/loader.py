"""The steps of a load, in their order."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...core.console import progress
from ...core.terms import option
from ...db.engine import Engine
from ...db.scope import Scope
from ...db.storage import rebuilt
from ..dataset import Dataset
from ..reading import Source
from .edges import store_edges, stored_inputs
from .events import are_events
from .fingerprints import fingerprint, keep_former_fingerprints
from .inputs import SHAPES, Input, read_input, record_origins
from .keys import add_keys, lookalikes, refuse_unrelated
from .options import LoadOptions, several
from .ratings import store_ratings
from .scale import GivenScale
from .summary import LoadSummary, counted

DATASET = "_store.dataset"


def load(scope: Scope, sources: "Mapping[str, Source | Sequence[Source] | None]", options: LoadOptions) -> LoadSummary:
    """Each input that is given replaces its earlier rows, or with `append` adds to them. Call it inside a stage."""
    engine = scope.engine
    tables = {name: found for name in SHAPES if (found := several(sources.get(name)))}
    options.check({name: len(found) for name, found in tables.items()})
    earlier, before = engine.record(DATASET), Dataset.read(engine)
    facts, scale = earlier | {"portable_fingerprints": True}, _given_scale(earlier, options)
    rating_counts, edge_counts, notes = None, None, []

    # Ratings can be large, so their rows have a scope of their own, which ends as early as it can.
    with progress("Loading", len(tables) + 3) as advance, Scope(engine) as rating_scope:
        ratings, edges = None, []
        for name, found in tables.items():
            if name in ("trust", "distrust"):
                edges.append(read_input(scope, name, found, options, known_users=ratings and ratings.relation))
            else:
                ratings = read_input(
                    rating_scope, name, found, options, scale=scale.bounds if name == "ratings" else None
                )
            advance(1)
        inputs = [ratings, *edges] if ratings else edges
        replaced = [] if options.append else [given.stored_as for given in inputs]
        record_origins(scope, inputs, replaced)
        keep_former_fingerprints(engine, earlier)
        _add_keys(engine, ratings, edges)
        advance(1)

        if ratings and (ratings.rows or before.ratings):
            events = are_events(engine, ratings, scale, before if options.append and before.ratings else None)
            if events and ratings.name == "ratings":
                notes.append(
                    f"Read the ratings as events, such as likes or clicks, since {ratings.label} has no value but 1. "
                    f"Pass {option('events')} to say so, or {option('scale')} if they are ratings."
                )
            rating_counts, changes = store_ratings(rating_scope, ratings, scale, events=events, append=options.append)
            facts |= changes
            facts["ratings_fingerprint"] = fingerprint(engine, "ratings", facts)
        advance(1)
        if edges:
            edge_counts, changes = store_edges(scope, edges, options, earlier["mutual"])
            facts |= changes | {"edges_fingerprint": fingerprint(engine, "edges", facts)}
        advance(1)

    if facts["ratings"] and not options.allow_unrelated:
        refuse_unrelated(engine, {given.name: given.label for given in edges})
    generated = set(earlier["generated_parts"].split()) - set(replaced)
    generated |= {given.stored_as for given in inputs if options.generated}
    facts |= {"generated": bool(generated), "generated_parts": " ".join(sorted(generated))}
    engine.clear(DATASET)
    engine.append_records(DATASET, [facts])

    after = Dataset.read(engine)
    notes += lookalikes(engine, "user") + (lookalikes(engine, "item") if ratings else [])
    notes += _fate_of_earlier_data(scope, before, after, [given.stored_as for given in inputs], append=options.append)
    readings = [(given.name, reading) for given in inputs for reading in given.readings]
    edges_changed = before.edges_fingerprint != after.edges_fingerprint
    return LoadSummary(after, readings, rating_counts, edge_counts, edges_changed, notes)


def _given_scale(earlier: Mapping[str, Any], options: LoadOptions) -> GivenScale:
    bounds = (earlier["scale_min"], earlier["scale_max"]) if options.append and earlier["scale_given"] else None
    step = earlier["scale_step"] if options.append and earlier["step_given"] else None
    return GivenScale(options.bounds or bounds, options.step or step)


def _add_keys(engine: Engine, ratings: Input | None, edges: Sequence[Input]) -> None:
    ends = ("source_id", "target_id")
    users = [(reading.relation, end) for given in edges for reading in given.readings for end in ends]
    with rebuilt(engine, emptied=[], extended=["user_keys", "item_keys"] if ratings else ["user_keys"]):
        if ratings:
            users.append((ratings.relation, "user_id"))
            add_keys(engine, "item", [(ratings.relation, "item_id")])
        add_keys(engine, "user", users)


def _fate_of_earlier_data(
    scope: Scope, before: Dataset, after: Dataset, given: list[str], *, append: bool
) -> list[str]:
    notes, noun = [], "events" if before.events else "ratings"
    if "ratings" not in given and before.ratings:
        notes.append(f"Kept the {'events' if before.events else counted(before.ratings, 'rating')} loaded earlier.")
    for name, rows in stored_inputs(scope).items():
        if name not in given:
            notes.append(f"Kept the {name} list loaded earlier, of {counted(rows, 'row')}.")
    changed = [noun] if before.ratings_fingerprint not in (None, after.ratings_fingerprint) else []
    changed += ["edges"] if before.edges_fingerprint not in (None, after.edges_fingerprint) else []
    if changed:
        verb = "Added to" if append else "Replaced"
        notes.append(f"{verb} the earlier {' and '.join(changed)}. Stored runs stay, marked as of earlier data.")
    return notes
