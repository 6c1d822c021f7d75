"""Takes given pairs out of the stored ratings and edges."""

from collections.abc import Sequence
from dataclasses import replace

from ...core import TrustrecError, option
from ...db import Engine, Scope, sql, union_all, without
from ..dataset import STORED_RATINGS
from ..reading.shapes import words
from .edges import STATEMENTS, replace_statements
from .fingerprints import fingerprint
from .inputs import Input
from .options import LoadOptions
from .ratings import replace_ratings
from .state import State
from .summary import counted, paragraph

# Words in the name of a column that says what happened to a row, or whether or when something did.
KINDS = {"action", "event", "change", "op", "operation", "status", "state", "type", "kind"}
MARKS = {"deleted", "delete", "removed", "remove", "revoked", "unfollowed", "unblocked", "unliked", "ended", "active"}


def remove_pairs(scope: Scope, inputs: Sequence[Input], options: LoadOptions, state: State) -> tuple[State, list[str]]:
    """The scale stays. A pair that is not there is no mistake, so that a job can run twice."""
    notes = []
    for given in inputs:
        _refuse_mixed_changes(scope.engine, given, options)
        if given.stored_as == "ratings":
            state, said = _remove_ratings(scope, given, state)
        else:
            state, said = _remove_edges(scope, given, options, state)
        notes.append(said)
    return state, notes


def _remove_ratings(scope: Scope, given: Input, state: State) -> tuple[State, str]:
    engine, rows = scope.engine, union_all(reading.relation for reading in given.readings)
    pairs = scope.table("data/loading/removal/pairs", given=rows)
    with Scope(engine) as steps:
        kept = steps.table(without(STORED_RATINGS, pairs, "user_key", "item_key"))
        if removed := state.ratings - engine.count(kept):
            replace_ratings(steps, sql("data/loading/removal/in_order", ratings=kept))
            state = replace(
                state, ratings=state.ratings - removed, ratings_fingerprint=fingerprint(engine, "ratings", state)
            )
    noun = f"the events of {counted(removed, 'pair')}" if state.events else counted(removed, "rating")
    absent = engine.count(pairs) - removed
    return state, paragraph(f"Removed {noun}, which leaves {state.ratings:,}.", _not_found(absent))


def _remove_edges(scope: Scope, given: Input, options: LoadOptions, state: State) -> tuple[State, str]:
    engine = scope.engine
    mutual = given.name == "trust" and (options.mutual or bool(state.mutual and not options.directed))
    named = scope.table(
        union_all(
            sql(
                "data/loading/removal/edges",
                given=reading.relation,
                symmetric=reading.symmetric and not options.directed,
            )
            for reading in given.readings
        )
    )
    gone = scope.table("data/loading/removal/statements", named=named, input=given.name, mutual=mutual)
    counts = engine.record(sql("data/loading/removal/edge_counts", named=named, gone=gone))
    if counts["removed"]:
        kept = scope.table(without(STATEMENTS, gone, "list", "source_key", "target_key"))
        state, _ = replace_statements(scope, kept, state)
    left = f"{state.trust_edges:,} trust and {state.distrust_edges:,} distrust edges"
    said = f"Removed {counted(counts['removed'], 'edge')} given as {given.name}, which leaves {left}."
    return state, paragraph(said, _not_found(counts["absent"]))


def _not_found(pairs: int) -> tuple[object, str]:
    return pairs, f"passed over {counted(pairs, 'pair')} that the database does not hold"


def _refuse_mixed_changes(engine: Engine, given: Input, options: LoadOptions) -> None:
    """A log of changes also names the pairs that were added."""
    for reading in () if getattr(options, f"{given.name}_columns") else given.readings:
        for place, name in enumerate(reading.left_out, 1):
            is_kind = KINDS.intersection(words(name)[-1:])
            if is_kind or MARKS.intersection(words(name)):
                found = engine.record(sql("data/loading/removal/marks", given=reading.relation, place=place))
                if found["varies" if is_kind else "is_partly_set"]:
                    raise TrustrecError(
                        f"{reading.label}: the column {name!r} sets some rows apart, so perhaps not all are to be "
                        f"removed. Select those that are with a query in {option(f'{given.name}_from')}, or name the "
                        f"two ids with {option(f'{given.name}_columns')} to remove them all."
                    )
