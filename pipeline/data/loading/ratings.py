"""From rows of ratings or events to one row per user and item. A database holds one kind or the other."""

from dataclasses import replace
from typing import Any

from ...core import TrustrecError, option
from ...db import DuckEngine, Engine, Query, Relation, Scope, only, rows_of, shape_of, sql
from ...db.compacting import rebuilt
from ..dataset import STORED_RATINGS, Dataset
from ..reading import Reading
from .event_batches import all_events
from .inputs import Input
from .keys import add_keys
from .options import LoadOptions
from .scale import EVENT_SCALE, fit_scale, refuse_mixed_scales
from .state import State
from .summary import counted, dropped, paragraph


def are_events(engine: Engine, given: Input, options: LoadOptions, before: Dataset) -> bool:
    adds = options.append and before.ratings
    if given.name == "events":
        events = True
    elif options.bounds or options.step or (adds and not before.events):
        events = False
    else:
        events = not engine.records(sql("data/loading/a_value_other_than_one", given=given.relation))

    if adds and events != before.events:
        held, new = ("events", "ratings") if before.events else ("ratings", "events")
        raise TrustrecError(
            f"The database holds {held}, so {given.label} cannot be added as {new}. Load it with {option(held)} if it "
            f"holds {held}. Otherwise replace the {held} by leaving out {option('append')}, or use another database."
        )
    for reading in given.readings if given.name == "ratings" else ():
        if not events and reading.rows and not reading.has_values:
            raise TrustrecError(
                f"{reading.label} has no column of ratings. Name one with {option('ratings_columns')}. If its rows "
                f"are likes, plays or clicks, load it with {option('events')}, apart from any ratings and their scale."
            )
        if events and "events" in reading.left_out:
            raise TrustrecError(f"{reading.label} has counts in its column 'events'. Load it with {option('events')}.")
    return events


def store_ratings(scope: Scope, given: Input, options: LoadOptions, state: State) -> tuple[State, str]:
    """Returns the new state and a summary. It empties the scope as soon as it can, to free the input."""
    if not options.bounds:
        refuse_mixed_scales(scope.engine, given, state if options.append else None)
    timed = options.append or any(reading.timed for reading in given.readings)
    with Scope(scope.engine) as steps:
        keyed = _sorted(steps, given.relation, _earlier(options.append), timed=timed)
        scope.close()
        rows, repeats = _latest(steps, keyed)
        stored = replace_ratings(steps, rows)
    state = replace(state, ratings=stored["ratings"], **fit_scale(scope, given, options))
    return state, paragraph(
        f"Loaded {counted(stored['ratings'], 'rating')} by {counted(stored['users'], 'user')} of "
        f"{counted(stored['items'], 'item')}, on a scale of {state.scale_min:g} to {state.scale_max:g} "
        f"in steps of {state.scale_step:g}.",
        dropped(repeats, {}),
    )


def store_events(scope: Scope, given: Input, options: LoadOptions, state: State) -> tuple[State, str]:
    """Like `store_ratings`."""
    counts = scope.engine.record(sql("data/loading/event_counts", given=given.relation))
    if counts["misfit"] is not None:
        raise TrustrecError(
            f"{given.label} has the count {counts['misfit']:.15g}, and a count is a whole number up to 10^15. To count "
            f"each row once, name only the user and the item, as in {option('events_columns', 'user=1,item=2')}."
        )
    with Scope(scope.engine) as steps:
        summed, remark = all_events(steps, given, append=options.append)
        scope.close()
        stored = replace_ratings(steps, rows_of(summed))
    if not stored["ratings"]:
        raise TrustrecError(f"Every count in {given.label} is 0, so it holds no events. Check its columns.")
    return replace(state, ratings=stored["ratings"], **EVENT_SCALE), paragraph(
        f"Loaded {counted(stored['events'], 'event')} in {counted(stored['ratings'], 'pair')} of "
        f"{counted(stored['users'], 'user')} and {counted(stored['items'], 'item')}.",
        dropped(0, {"zero count": counts["zeros"]}),
        (remark, remark),
    )


def keyed_test_ratings(scope: Scope, reading: Reading) -> Relation:
    """A test file's rows, with user_key, item_key and rating. New ids get keys, and repeats go as in a load."""
    given, earlier = reading.relation, _earlier(False)
    for kind in ("user", "item"):
        add_keys(scope.engine, kind, [(given, f"{kind}_id")])
    if Dataset.read(scope.engine).events:
        return scope.table("data/loading/summed_events", given=given, earlier=earlier)
    return scope.table(_latest(scope, _sorted(scope, given, earlier, timed=True))[0])


def _earlier(append: bool) -> Relation:
    return STORED_RATINGS if append else shape_of(STORED_RATINGS)


def replace_ratings(steps: Scope, rows: Query) -> dict[str, Any]:
    """Frees the scratch tables before the index is built, and counts what is stored."""
    with rebuilt(steps.engine, emptied=["ratings"], extended=[]):
        steps.engine.append(STORED_RATINGS, rows)
        steps.close()
    return steps.engine.record(sql("data/loading/rating_counts"))


def _sorted(scope: Scope, given: Relation, earlier: Relation, *, timed: bool) -> Relation:
    """The ratings by user and item. A column of NULL times would make the sort slower."""
    keyed = sql("data/loading/keyed_ratings", given=given, earlier=earlier)
    columns = ["user_key", "item_key", "rating", "position", *(["rated_at"] if timed else [])]
    table = scope.table("data/loading/sorted_ratings", keyed=only(keyed, *columns))
    return table if timed else sql("data/loading/undated_ratings", keyed=table)


def _latest(scope: Scope, keyed: Relation) -> tuple[Query, int]:
    """The latest rating of each pair, and how many others there are."""
    keeps_order = isinstance(scope.engine, DuckEngine)
    repeated = sql("data/loading/adjacent_pairs" if keeps_order else "data/loading/repeated_pairs", keyed=keyed)
    superseded = scope.table("data/loading/superseded_ratings", keyed=keyed, repeated=repeated)
    repeats = scope.engine.count(superseded)
    # With an input that is known to be empty, the planner leaves out the join.
    superseded_rows = superseded if repeats else shape_of(superseded)
    return sql("data/loading/latest_ratings", keyed=keyed, superseded=superseded_rows), repeats
