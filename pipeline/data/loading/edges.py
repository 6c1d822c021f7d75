"""From statements of trust and distrust to edges. A statement is one row as it was read; the latest one stands."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from ...core import TrustrecError, option
from ...db import Engine, Query, Relation, Scope, rows_of, sql, union_all
from ...db.compacting import rebuilt
from ..dataset import STORED_EDGES
from ..reading import Reading
from .direction import is_mutual
from .fingerprints import fingerprint
from .inputs import STRIDE, Input
from .keys import add_keys
from .options import LoadOptions
from .scale import refuse_mixed_weights
from .state import State
from .summary import counted, dropped, paragraph

STATEMENTS = "_store.statements"


def store_edges(scope: Scope, inputs: Sequence[Input], options: LoadOptions, state: State) -> tuple[State, str]:
    """Returns the new state and a summary."""
    engine, held = scope.engine, stored_inputs(scope.engine)
    mirrors_trust = options.mutual or bool(options.append and state.mutual and not options.directed)
    for given in inputs:
        if given.name == "trust":
            adds = options.append and "trust" in held
            state = replace(state, mutual=is_mutual(engine, given, options, state.mutual, adds))
        elif not given.rows and "distrust" in held and not options.append:
            raise TrustrecError(
                f"{given.label} holds no edges, and would replace the {counted(held['distrust'], 'row')} of distrust "
                f"loaded earlier. Check that it is complete, or leave out {option('distrust')} to keep them. To start "
                "without any, load into another database."
            )

    replaced = [] if options.append else [given.name for given in inputs]
    kept = sql("data/loading/kept", stored=STATEMENTS, column="list", replaced=replaced)
    for given in inputs:
        refuse_mixed_weights(engine, given, kept if options.append else None)
    added, mirrored = _new_statements(scope, inputs, kept, mirrors_trust=mirrors_trust, directed=options.directed)
    rows_kept = sum(rows for name, rows in held.items() if name not in replaced)
    merged = scope.table(_merged(kept, added)) if rows_kept else added
    state, found = replace_statements(scope, merged, state)
    repeats = rows_kept + sum(given.rows for given in inputs) + mirrored - found["pairs"]
    return state, paragraph(
        f"Loaded {found['trust_edges']:,} trust and {found['distrust_edges']:,} distrust edges.",
        dropped(repeats, {"self-edge": found["self_edges"], "zero weight": found["zero_weights"]}),
        (found["overlaps"], f"{counted(found['overlaps'], 'overlap')}: a pair given as both counts as distrust"),
        (mirrored, f"mirrored {counted(mirrored, 'row')}, to hold both ways"),
        (found["trust_divisor"] > 1, f"weights divided by {found['trust_divisor']:g}"),
        (found["distrust_divisor"] > 1, f"the weights of distrust divided by {found['distrust_divisor']:g}"),
    )


def replace_statements(scope: Scope, statements: Relation, state: State) -> tuple[State, dict[str, Any]]:
    """Stores them with the edges that they give, and counts what became of them."""
    engine = scope.engine
    with rebuilt(engine, emptied=["statements", "edges"], extended=[]):
        engine.append(STATEMENTS, rows_of(statements))
        judged = scope.table(_judged(STATEMENTS))
        engine.append(STORED_EDGES, sql("data/loading/resolved_edges", judged=judged))
    found = engine.record(sql("data/loading/edge_counts", judged=judged))
    state = replace(state, trust_edges=found["trust_edges"], distrust_edges=found["distrust_edges"])
    return replace(state, edges_fingerprint=fingerprint(engine, "edges", state)), found


def stored_inputs(engine: Engine) -> dict[str, int]:
    """How many statements came as trust, and how many as distrust."""
    return dict(engine.table(sql("data/loading/stored_inputs")).rows)


def edges_before(cut: datetime, *, keep_undated: bool) -> Query:
    """The edges as they stood before a time, in the columns of `_store.edges`."""
    statements = sql("data/loading/statements_before", cut=cut, keep_undated=keep_undated)
    return sql("data/loading/resolved_edges", judged=_judged(statements))


def keyed_test_edges(scope: Scope, reading: Reading) -> str:
    """The edges of a table that is not loaded, resolved as a load would. Its new ids get keys."""
    add_keys(scope.engine, "user", [(reading.relation, "source_id"), (reading.relation, "target_id")])
    statements = sql(
        "data/loading/statements", given=reading.relation, input="trust", first_position=0, unweighted=True
    )
    return scope.table("data/loading/resolved_edges", judged=_judged(statements))


def _judged(statements: Relation) -> Query:
    return sql("data/loading/judged_edges", statements=statements)


def _merged(earlier: Relation, added: Relation) -> Query:
    return sql("data/loading/merged_statements", earlier=earlier, added=added)


def _new_statements(
    scope: Scope, inputs: Sequence[Input], kept: Relation, *, mirrors_trust: bool, directed: bool
) -> tuple[Relation, int]:
    """This load's statements, and how many of them are mirror images."""
    position = scope.engine.highest(kept, "position", -1) + 1
    parts, to_mirror = [], []
    for given in inputs:
        for reading in given.readings:
            settings = {"input": given.name, "first_position": position, "unweighted": not reading.has_values}
            parts.append(sql("data/loading/statements", given=reading.relation, **settings))
            position += STRIDE
            if (reading.symmetric and not directed) or (mirrors_trust and given.name == "trust"):
                to_mirror.append({"stated": parts[-1], "symmetric": reading.symmetric})
    if not to_mirror:
        return union_all(parts), 0
    spells = scope.table("data/loading/spells_of_distrust", statements=_merged(kept, union_all(parts)))
    mirrors = scope.table(union_all(sql("data/loading/mirrored", spells=spells, **part) for part in to_mirror))
    return union_all([*parts, mirrors]), scope.engine.count(mirrors)
