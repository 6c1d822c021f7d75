"""From statements of trust and distrust to edges. A statement is one row as it was read; the latest one stands."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from ...core.errors import TrustrecError
from ...core.terms import option
from ...db.engine import rows_of
from ...db.scope import Scope
from ...db.storage import rebuilt
from ...db.templates import Query, Relation, sql
from .direction import refuse_one_sided
from .inputs import STRIDE, Input
from .options import LoadOptions
from .summary import EdgeCounts, counted

STATEMENTS = "_store.statements"


def store_edges(
    scope: Scope, inputs: Sequence[Input], options: LoadOptions, was_mutual: bool | None
) -> tuple[EdgeCounts, dict[str, Any]]:
    """Returns the counts, and the columns of `_store.dataset` that change."""
    engine = scope.engine
    held = stored_inputs(scope)
    mutual = was_mutual
    for given in inputs:
        if given.name == "trust":
            mutual = _direction(scope, given, options, was_mutual, adds=options.append and "trust" in held)
        elif not given.rows and "distrust" in held and not options.append:
            raise TrustrecError(
                f"{given.label} holds no edges, and would replace the {counted(held['distrust'], 'row')} of distrust "
                f"loaded earlier. Check that it is complete, or leave out {option('distrust')} to keep them. To start "
                "without any, load into another database."
            )

    replaced = [] if options.append else [given.name for given in inputs]
    kept = scope.view("data/loading/kept", stored=STATEMENTS, column="list", replaced=replaced)
    mirrors_trust = options.mutual or bool(options.append and was_mutual and not options.directed)
    added, mirrored = _new_statements(scope, inputs, kept, mirrors_trust=mirrors_trust, directed=options.directed)
    rows_kept = sum(rows for name, rows in held.items() if name not in replaced)
    merged = scope.table("data/loading/merged_statements", earlier=kept, added=added) if rows_kept else added
    with rebuilt(engine, emptied=["statements", "edges"], extended=[]):
        engine.append(STATEMENTS, rows_of(merged))
        judged = scope.table(_judged(STATEMENTS))
        engine.append("_store.edges", sql("data/loading/resolved_edges", judged=judged))

    stated = rows_kept + sum(given.rows for given in inputs)
    counts = engine.record(sql("data/loading/edge_counts", judged=judged, statements=stated + mirrored))
    facts = {name: counts.pop(name) for name in ("trust_edges", "distrust_edges")}
    return EdgeCounts(**counts, mirrored=mirrored), facts | {"mutual": mutual}


def stored_inputs(scope: Scope) -> dict[str, int]:
    """How many statements came as trust, and how many as distrust."""
    return {row["input"]: row["statements"] for row in scope.engine.records(sql("data/loading/stored_inputs"))}


def edges_before(cut: datetime, *, keep_undated: bool) -> Query:
    """The edges as they stood before a time, in the columns of `_store.edges`."""
    statements = sql("data/loading/statements_before", cut=cut, keep_undated=keep_undated)
    return sql("data/loading/resolved_edges", judged=_judged(statements))


def _judged(statements: Relation) -> Query:
    return sql("data/loading/judged_edges", latest=sql("data/loading/latest_statements", statements=statements))


def _direction(scope: Scope, trust: Input, options: LoadOptions, was_mutual: bool | None, *, adds: bool) -> bool | None:
    """Whether all the trust is mutual, for later rows to follow. None where nobody said so, or where it is mixed."""
    if options.mutual or options.directed:
        mutual = options.mutual
    elif all(reading.symmetric for reading in trust.readings):
        mutual = True
    elif options.append and was_mutual is not None:
        return was_mutual
    else:
        for reading in trust.readings:
            if not reading.symmetric:
                refuse_one_sided(scope.engine, reading)
        return None
    return None if adds and mutual != bool(was_mutual) else mutual


def _new_statements(
    scope: Scope, inputs: Sequence[Input], kept: Relation, *, mirrors_trust: bool, directed: bool
) -> tuple[Relation, int]:
    """This load's statements, and how many of them are mirror images."""
    engine = scope.engine
    position = engine.highest(kept, "position", -1) + 1
    parts, to_mirror = [], []
    for given in inputs:
        for reading in given.readings:
            settings = {"input": given.name, "first_position": position, "unweighted": not reading.has_values}
            parts.append(sql("data/loading/statements", given=reading.relation, **settings))
            position += STRIDE
            if (reading.symmetric and not directed) or (mirrors_trust and given.name == "trust"):
                to_mirror.append((parts[-1], reading.symmetric))
    if len(parts) == 1 and not to_mirror:
        return parts[0], 0
    added = scope.table(parts[0])
    for part in parts[1:]:
        engine.append(added, part)
    if not to_mirror:
        return added, 0
    merged = sql("data/loading/merged_statements", earlier=kept, added=added)
    latest = scope.table("data/loading/latest_statements", statements=merged)
    mirrors = [sql("data/loading/mirrored", stated=rows, latest=latest, symmetric=whole) for rows, whole in to_mirror]
    return added, sum(engine.append(added, mirror) for mirror in mirrors)
