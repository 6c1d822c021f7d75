"""The steps of a load, in their order."""

from collections.abc import Iterator, Mapping, Sequence

from ...core.console import progress
from ...core.terms import option
from ...db.engine import Engine
from ...db.scope import Scope
from ..dataset import Dataset
from ..reading import Source
from .edges import store_edges, stored_inputs
from .fingerprints import fingerprint, keep_former_fingerprints
from .inputs import Input, record_origins
from .keys import add_all_keys, lookalikes, refuse_unrelated
from .options import SHAPES, LoadOptions, several
from .ratings import are_events, store_events, store_ratings
from .summary import LoadSummary, counted

DATASET = "_store.dataset"


def load(scope: Scope, sources: "Mapping[str, Source | Sequence[Source] | None]", options: LoadOptions) -> LoadSummary:
    """Each input that is given replaces its earlier rows, or with `append` adds to them. Call it inside a stage."""
    engine = scope.engine
    tables = {name: found for name in SHAPES if (found := several(sources.get(name)))}
    options.check({name: len(found) for name, found in tables.items()})
    # The facts are the one row of DATASET. The steps update them, and they are stored at the end.
    facts, before = engine.record(DATASET), Dataset.read(engine)
    options, stored, notes = options.with_earlier_scale(facts), [], []

    # Ratings can be large, so their rows have a scope of their own, which ends as early as it can.
    with progress("Loading", len(tables) + 3) as advance, Scope(engine) as rating_scope:
        ratings, edges = None, []
        for name, found in tables.items():
            if name in ("trust", "distrust"):
                edges.append(Input(scope, name, found, options, known_users=ratings and ratings.relation))
            else:
                ratings = Input(rating_scope, name, found, options)
            advance(1)
        inputs = [ratings, *edges] if ratings else edges
        names = [given.stored_as for given in inputs]
        replaced = [] if options.append else names
        record_origins(scope, inputs, replaced)
        keep_former_fingerprints(engine, facts)
        add_all_keys(engine, ratings, edges)
        advance(1)

        if ratings and (ratings.rows or before.ratings):
            events = are_events(engine, ratings, options, before)
            if events and ratings.name == "ratings":
                notes.append(
                    f"Read the ratings as events, such as likes or clicks, since {ratings.label} has no value but 1. "
                    f"Pass {option('events')} to say so, or {option('scale')} if they are ratings."
                )
            stored.append((store_events if events else store_ratings)(rating_scope, ratings, options, facts))
            facts["ratings_fingerprint"] = fingerprint(engine, "ratings", facts)
        advance(1)
        if edges:
            stored.append(store_edges(scope, edges, options, facts))
            facts["edges_fingerprint"] = fingerprint(engine, "edges", facts)
        advance(1)

    if facts["ratings"] and facts["edges_fingerprint"] and not options.allow_unrelated:
        refuse_unrelated(engine, {given.name: given.label for given in edges})
    generated = set(facts["generated_parts"].split()).difference(replaced).union(names if options.generated else ())
    facts |= {"generated": bool(generated), "generated_parts": " ".join(sorted(generated))}
    engine.clear(DATASET)
    engine.append_records(DATASET, [facts])

    after = Dataset.read(engine)
    notes += lookalikes(engine, "user") + (lookalikes(engine, "item") if ratings else [])
    notes += _fate_of_earlier_data(engine, before, after, names, options.append)
    readings = [(given.name, reading) for given in inputs for reading in given.readings]
    return LoadSummary(after, readings, before.edges_fingerprint != after.edges_fingerprint, stored + notes)


def _fate_of_earlier_data(engine: Engine, old: Dataset, new: Dataset, given: list[str], append: bool) -> Iterator[str]:
    if "ratings" not in given and old.ratings:
        yield f"Kept the {'events' if old.events else counted(old.ratings, 'rating')} loaded earlier."
    for name, rows in stored_inputs(engine).items():
        if name not in given:
            yield f"Kept the {name} list loaded earlier, of {counted(rows, 'row')}."
    noun = "events" if old.events else "ratings"
    changed = [noun] if old.ratings_fingerprint not in (None, new.ratings_fingerprint) else []
    changed += ["edges"] if old.edges_fingerprint not in (None, new.edges_fingerprint) else []
    if changed:
        verb = "Added to" if append else "Replaced"
        yield f"{verb} the earlier {' and '.join(changed)}. Stored runs stay, marked as of earlier data."
