"""The steps of a load, in their order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...core import Source, option, progress
from ...db import Engine, Scope, duckdb_only
from ..dataset import Dataset
from .edges import store_edges, stored_inputs
from .fingerprints import fingerprint, keep_former_fingerprints
from .inputs import Input, record_origins
from .items import store_items
from .keys import add_all_keys, lookalikes, refuse_unrelated
from .options import SHAPES, LoadOptions, several
from .ratings import are_events, store_events, store_ratings
from .removal import remove_pairs
from .state import State
from .summary import LoadSummary, counted


def load(scope: Scope, sources: Mapping[str, Source | Sequence[Source] | None], options: LoadOptions) -> LoadSummary:
    """Each input that is given replaces its earlier rows, adds to them or is taken out of them. Call it in a stage."""
    engine = scope.engine
    tables = {name: found for name in SHAPES if (found := several(sources.get(name)))}
    options.check({name: len(found) for name, found in tables.items()})
    if options.remove or "items" in tables:
        duckdb_only(engine, option("remove" if options.remove else "items"))
    before = State.read(engine)
    options = options.with_earlier_scale(before)

    # Ratings can be large, so their rows have a scope of their own, which ends as early as it can.
    with progress("Loading", len(tables) + 2) as advance, Scope(engine) as rating_scope:
        ratings, edges, items = None, [], None
        for name, found in tables.items():
            if name in ("ratings", "events"):
                ratings = Input(rating_scope, name, found, options)
            elif name == "items":
                items = Input(scope, name, found, options)
            else:
                edges.append(Input(scope, name, found, options, known_users=ratings and ratings.relation))
            advance(1)
        pairs = [ratings, *edges] if ratings else edges
        inputs, names = [*pairs, items] if items else pairs, [given.stored_as for given in pairs]
        replaces = not (options.append or options.remove)
        record_origins(scope, inputs, [given.stored_as for given in inputs if replaces])
        state = keep_former_fingerprints(engine, before)
        notes: list[str] = []
        advance(1)
        if options.remove:
            state, notes = remove_pairs(scope, pairs, options, state)
        elif pairs:
            state, notes = _store_pairs(scope, rating_scope, ratings, edges, options, state)
        notes += [store_items(scope, items, options)] if items else []
        advance(1)

    generated = set(state.generated_parts.split()).difference(names if replaces else ())
    generated.update(names if options.generated else ())
    replace(state, generated=bool(generated), generated_parts=" ".join(sorted(generated))).store(engine)
    after = Dataset.read(engine)
    if not options.remove:
        notes += _fate_of_earlier_data(engine, before, after, names, options.append)
    readings = [(given.name, reading) for given in inputs for reading in given.readings]
    return LoadSummary(after, readings, before.edges_fingerprint != after.edges_fingerprint, notes)


def _store_pairs(
    scope: Scope, rating_scope: Scope, ratings: Input | None, edges: list[Input], options: LoadOptions, state: State
) -> tuple[State, list[str]]:
    engine, stored, doubts = scope.engine, [], []
    add_all_keys(engine, ratings, edges)
    if ratings and (ratings.rows or state.ratings):
        events = are_events(engine, ratings, options, state)
        if events and ratings.name == "ratings":
            doubts.append(
                f"Read the ratings as events, such as likes or clicks, since {ratings.label} has no value but 1. "
                f"Pass {option('events')} to say so, or {option('scale')} if they are ratings."
            )
        state, said = (store_events if events else store_ratings)(rating_scope, ratings, options, state)
        state = replace(state, ratings_fingerprint=fingerprint(engine, "ratings", state))
        stored.append(said)
    if edges:
        state, said = store_edges(scope, edges, options, state)
        stored.append(said)
    if state.ratings and state.edges_fingerprint and not options.allow_unrelated:
        refuse_unrelated(engine, {given.name: given.label for given in edges})
    return state, stored + doubts + lookalikes(engine, "user") + (lookalikes(engine, "item") if ratings else [])


def _fate_of_earlier_data(engine: Engine, old: Dataset, new: Dataset, given: list[str], append: bool) -> Iterator[str]:
    if append and given and not (old.ratings or old.edges):
        yield "There was nothing to append to, so this is all the data. Check that it is the right database."
    if "ratings" not in given and old.ratings:
        yield f"Kept the {'events' if old.events else counted(old.ratings, 'rating')} loaded earlier."
    for name, rows in stored_inputs(engine).items():
        if name not in given:
            yield f"Kept the {name} loaded earlier, of {counted(rows, 'row')}."
    noun = "events" if old.events else "ratings"
    changed = [noun] if old.ratings_fingerprint not in (None, new.ratings_fingerprint) else []
    changed += ["edges"] if old.edges_fingerprint not in (None, new.edges_fingerprint) else []
    if changed:
        verb = "Added to" if append else "Replaced"
        yield f"{verb} the earlier {' and '.join(changed)}. Any stored runs stay, marked as of earlier data."
