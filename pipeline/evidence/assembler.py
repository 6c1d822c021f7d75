"""The one way to the evidence. Callers state their needs; routes and batches are chosen here."""

from collections.abc import Iterator

from ..core import option, progress
from ..core.console import announce_if_long
from ..db import Relation, Scope, shape_of, sql
from .batch import Batch, Route
from .known import NO_ITEM_TOTALS
from .needs import Context, Needs
from .planes import networks_as_bits
from .similarity import Similarity

FEW_TARGETS = 100  # for these, nothing is worth preparing
MOST_MIRRORED_PAIRS = 1_000_000_000  # beyond this, everybody's correlations may not fit in memory
# Seconds of one core for a million pairs of raters, without and with a correlation. docs/speed.md has the machine.
SECONDS_PER_MILLION = {False: 0.12, True: 0.3}


def at_once(scope: Scope, context: Context, needs: Needs, targets: Relation) -> Batch:
    """All the targets as one batch, with nothing prepared."""
    users = scope.table("evidence/plan/users", targets=targets)
    return Batch(scope, context, needs, users, targets, networks_as_bits(scope, context, needs))


def in_batches(context: Context, needs: Needs, targets: Relation, title: str, rounds: int = 1) -> Iterator[Batch]:
    """Yields one batch of whole users after another, and at least one. Read each before taking the next.

    Progress is shown under the `title`. An estimate of a long run counts on this many `rounds` of the same work.
    """
    engine = context.known.scope.engine
    with Scope(engine) as scope:
        if engine.pairs_per_batch and engine.count(targets) <= FEW_TARGETS:
            yield at_once(scope, context, needs, targets)
            return
        as_bits = networks_as_bits(scope, context, needs)
        plan, correlations = _plan(scope, context, needs, targets, bool(as_bits), title, rounds)
        batches = engine.records(sql("evidence/plan/batches", plan=plan))
        pairs, cost = (sum(batch[column] for batch in batches) for column in ("pairs", "cost"))
        by_items: Route = "arrays" if _uses_arrays(context, needs) else "items"
        with progress(title + f" from {pairs:,} pairs of raters" * bool(pairs), cost) as advance:
            for batch in batches or [{"batch": 0, "by_edges": False, "cost": 0, "pairs": 0}]:
                with Scope(engine) as inner:
                    users = inner.table("evidence/plan/batch_users", plan=plan, **batch)
                    route: Route = "edges" if batch["by_edges"] else by_items
                    yield Batch(inner, context, needs, users, targets, as_bits, route, batch["pairs"], correlations)
                advance(batch["cost"])


def _uses_arrays(context: Context, needs: Needs) -> bool:
    """Building the arrays pays only if many batches read them. A run that only follows edges has too few."""
    batched = context.known.scope.engine.pairs_per_batch
    return bool(batched and needs.over_raters) and not needs.count_only("linked", ("direct",))


def _plan(
    scope: Scope, context: Context, needs: Needs, targets: Relation, has_bits: bool, title: str, rounds: int
) -> tuple[str, Relation | None]:
    """Each user's batch and route, and everybody's correlations if it pays to work those out first."""
    engine, known, networks = scope.engine, context.known, context.networks
    item_totals = known.item_totals if needs.over_raters else NO_ITEM_TOTALS
    target_pairs = scope.table("evidence/plan/pairs_per_user", ratings=targets, item_totals=item_totals)
    known_pairs: Relation = shape_of(target_pairs)
    if not needs.uses.isdisjoint({"similarity", "earned_trust"}):
        known_pairs = scope.table("evidence/plan/pairs_per_user", ratings=known.ratings, item_totals=item_totals)
    follows_edges = needs.count_only("linked", ("direct",))
    # A user's share of the mask rows, each of which takes the memory of about four pairs.
    mask_cost = 4 * engine.count(networks.masks) // max(engine.count(networks.positions), 1) if has_bits else 0

    def costs(known_pairs: Relation) -> Relation:
        return sql(
            "evidence/plan/costs",
            target_pairs=target_pairs,
            known_pairs=known_pairs,
            edges=networks.edges if follows_edges else shape_of(networks.edges),
            positions=networks.positions if has_bits else shape_of(networks.positions),
            follows_edges=follows_edges,
            mask_cost=mask_cost,
        )

    budget, correlations = engine.pairs_per_batch, None
    if budget and rounds:
        _announce_long_run(scope, needs, costs(known_pairs), rounds)
    if budget and "similarity" in needs.uses and _uses_arrays(context, needs):
        # A small batch's sums fit the processor's cache. But every batch reads all the arrays, which sets a floor.
        small = min(budget, max(budget // 16, known.size))
        correlations = _correlations(scope, context, needs, target_pairs, known_pairs, small, title)
        budget = budget if correlations and not needs.leave_one_out else min(budget, max(budget // 4, small))
    if correlations and "earned_trust" not in needs.uses:
        known_pairs = shape_of(known_pairs)
    if not budget:
        return scope.table("evidence/plan/one_batch", costs=costs(known_pairs)), None
    return scope.table("evidence/plan/by_budget", costs=costs(known_pairs), budget=budget), correlations


def _correlations(
    scope: Scope, context: Context, needs: Needs, target_pairs: Relation, known_pairs: Relation, budget: int, title: str
) -> str | None:
    """A correlation is the same both ways. So if most users have targets, all users' are worked out, once each."""
    known = context.known
    ranges = scope.engine.records(
        sql("evidence/plan/user_ranges", target_pairs=target_pairs, known_pairs=known_pairs, budget=budget)
    )
    pairs, needed = (sum(keys[column] for keys in ranges) for column in ("pairs", "pairs_needed"))
    if not 0 < pairs <= min(2 * needed, MOST_MIRRORED_PAIRS):
        return None
    similarity, table = Similarity(scope, context, leave_one_out=needs.leave_one_out), None
    facts = scope.engine.record(sql("evidence/similarity/can_pack", known=known.ratings, totals=known.user_totals))
    with progress(f"{title}, first the correlations of {pairs:,} pairs of raters", pairs) as advance:
        for keys in ranges:
            co_ratings = sql("evidence/routes/arrays_one_way", known=known.ratings, arrays=known.rater_arrays, **keys)
            table = scope.gather(table, similarity.correlations(co_ratings, packed=facts["can_pack"]))
            advance(keys["pairs"])
    return table


def _announce_long_run(scope: Scope, needs: Needs, costs: Relation, rounds: int) -> None:
    """With correlations, `costs` counts a pair both for the target and for the known rating, so it is halved."""
    found, correlates = scope.engine.record(sql("evidence/plan/pair_count", costs=costs)), "similarity" in needs.uses
    pairs = rounds * found["pairs"] // (2 if correlates else 1)
    announce_if_long(
        pairs / 1e6 * SECONDS_PER_MILLION[correlates] / found["threads"],
        f"it goes through {pairs:,} pairs of users who rated the same item. For less, score a sample with "
        f"{option('sample_users', 0.01)} or one {option('segment')}, or choose methods that need no pairs, such as "
        "item_mean, biases and trust_cf@direct.",
    )
