"""Takes a Scorer through many targets, a batch of whole users at a time, by the cheapest route."""

import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from ..core.console import progress
from ..db.templates import Query

if TYPE_CHECKING:
    from .scoring import Scorer

RATINGS_PER_PART = 4_000_000  # lists under construction cannot spill to disk
FEW_RATINGS = 5_000  # not worth sharing among threads
MOST_MIRRORED_PAIRS = 1_000_000_000  # beyond this, everyone's correlations may not fit in memory


def in_batches(scorer: "Scorer", targets: str, description: str) -> Iterator[Query]:
    engine, needs = scorer.engine, scorer.context
    budget = engine.pairs_per_batch
    # Lists pay where batch after batch reads them, and few batches do where edges suffice.
    listed = bool(budget and needs["pairs"] and not needs["edges_suffice"])
    known_steps = scorer.known_steps(sort=not listed)
    for name, query in known_steps.items():
        with _announced(scorer, description) if name == "track_records" else nullcontext():
            engine.define(name, query, lazy=listed and name == "raters")
    made, mirrored = [*known_steps, "batch_plan", "correlations"], False
    if budget and listed:
        ratings = engine.highest("grand_totals", "ratings", 0)
        made += _define_lists(scorer, ratings)
        if needs["neighbours"]:
            # Small batches keep their pairs of users in the cache, but each batch reads all the lists.
            small = min(budget, max(budget // 16, ratings))
            mirrored = "earned_trust" not in needs["uses"] and _define_correlations(scorer, targets, small, description)
            budget = budget if mirrored and not needs["leave_one_out"] else min(budget, max(budget // 4, small))

    compares = needs["neighbours"] and not mirrored
    engine.define("batch_plan", scorer.query("plan", targets=targets, budget=budget, compares=compares))
    # Without targets there is one empty batch, which gives the callers' tables their columns.
    batches = engine.records(scorer.query("batches")) or [{"batch": 0, "by_edges": False, "cost": 0, "pairs": 0}]
    if pairs := sum(batch["pairs"] for batch in batches):
        description += f" from {pairs:,} pairs of raters"
    steps: dict[str, Query] = {}
    with progress(description, sum(batch["cost"] for batch in batches)) as advance:
        for batch in batches:
            route = "edges" if batch["by_edges"] else "lists" if listed else "items"
            steps = scorer.batch_steps(targets, batch["batch"], route=route)
            if mirrored:
                steps["neighbours"] = scorer.query("mirrored_neighbours")
            for name, query in steps.items():
                engine.define(name, query)
            yield scorer.scores(route=route)
            advance(batch["cost"])
    engine.drop(*steps, *reversed(made))


def _announced(scorer: "Scorer", description: str) -> AbstractContextManager[object]:
    """Earned trust takes one pass over all pairs, whatever the targets."""
    pairs = scorer.engine.record(scorer.query("all_pairs"))["pairs"]
    return progress(f"{description}, first the earned trust from {pairs:,} pairs of raters")


def _define_lists(scorer: "Scorer", ratings: int) -> list[str]:
    """Defines `rater_lists`, and names the relations made."""
    parts = max(1 + ratings // RATINGS_PER_PART, min(os.cpu_count() or 1, ratings // FEW_RATINGS, 8))
    tables = [f"rater_lists_{part}" for part in range(parts)]
    for part, table in enumerate(tables):
        scorer.engine.define(table, scorer.query("rater_lists", part=part, parts=parts))
    scorer.engine.define("rater_lists", scorer.query("all_rater_lists", tables=tables), lazy=True)
    return [*tables, "rater_lists"]


def _define_correlations(scorer: "Scorer", targets: str, budget: int, description: str) -> bool:
    """A correlation is the same both ways. If most users have targets, all users' are worked out, once each."""
    engine = scorer.engine
    ranges = engine.records(scorer.query("user_ranges", targets=targets, budget=budget))
    pairs, wanted = (sum(keys[column] for keys in ranges) for column in ("pairs", "wanted"))
    if not 0 < pairs <= min(2 * wanted, MOST_MIRRORED_PAIRS):
        return False
    with progress(f"{description}, first the correlations of {pairs:,} pairs of raters", pairs) as advance:
        for place, keys in enumerate(ranges):
            add = engine.append if place else engine.define
            add("correlations", scorer.query("neighbours", route="lists", keys=keys))
            advance(keys["pairs"])
    return True
