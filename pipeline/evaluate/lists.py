"""A run that makes lists from a split's known ratings, and scores them on the hidden ones."""

from collections.abc import Iterator
from dataclasses import replace

from ..core import TrustrecError, note, option
from ..data.splits import Fold
from ..db import Relation, Scope, among, sql
from ..evidence.known import Known
from ..evidence.needs import Context
from ..methods.list_batch import ListRequest
from ..methods.listing import top_lists
from ..methods.method import Method
from .runs import Candidate, Run, Setup


def score_lists(scope: Scope, setup: Setup, candidate: Candidate, n: int) -> int:
    """Returns the run's id."""
    engine, dataset, run = scope.engine, setup.dataset, Run(scope, setup, candidate)
    shown, catalogue, hits_possible, has_relevant = None, None, False, False
    for fold, inner, context in run.folds:
        context, relevant = for_lists(inner, setup, fold, context, sql("evaluate/runs/segments", run_id=run.id))
        catalogue = scope.gather(catalogue, "evaluate/lists/items", item_totals=context.known.item_totals)
        has_relevant |= bool(engine.count(relevant))
        hits_possible |= bool(engine.count(among(relevant, context.known.item_totals, "item_key")))
        for method, lists in fold_lists(fold, context, candidate, relevant, n):
            inputs = {"lists": lists, "relevant": relevant, "run_id": run.id, "fold": fold.number, "n": n}
            for table, step in (("list_scores", "user_scores"), ("list_item_scores", "item_scores")):
                engine.append(f"_store.{table}", sql(f"evaluate/lists/{step}", **inputs).bind(method=method.name))
            shown = scope.gather(shown, sql("evaluate/lists/shown", **inputs).bind(method=method.name))
            if setup.keep:
                engine.append("_store.lists", sql("evaluate/lists/stored", **inputs).bind(method=method.name))

    if not has_relevant:
        note(
            "Nothing was scored: no hidden rating in the chosen segments lies in the top quarter of the scale, "
            f"{dataset.scale_min:g} to {dataset.scale_max:g}. Check the {option('scale')} of the load."
        )
    elif not hits_possible and setup.split.test_fingerprint:
        raise TrustrecError(
            "No list can score: none of the test file's relevant items has a known rating. Check its ids."
        )
    elif not hits_possible:
        note("No list can score: none of the relevant hidden items has a known rating, so none can be listed.")
    engine.append("_store.list_results", sql("evaluate/lists/metrics", shown=shown, catalogue=catalogue, run_id=run.id))
    return run.finish(top=n)


def for_lists(scope: Scope, setup: Setup, fold: Fold, context: Context, segments: Relation) -> tuple[Context, str]:
    """The context with its ratings in users' order, and the fold's relevant items in each of the `segments`."""
    known = Known(scope, scope.table("evaluate/lists/known", known=fold.known))
    inputs = {"targets": setup.segments.targets(scope, fold), "segments": segments, "dataset": setup.dataset}
    return replace(context, known=known), scope.table("evaluate/lists/relevant", **inputs)


def fold_lists(
    fold: Fold, context: Context, candidate: Candidate, relevant: Relation, n: int
) -> Iterator[tuple[Method, str]]:
    """Each method, with its lists for the users who have a relevant item. Read them before taking the next."""
    users = context.known.scope.table("evidence/plan/users", targets=relevant)
    for method in candidate.line_up.methods:
        with Scope(context.known.scope.engine) as work:
            fit = method.for_fold(fold.number).fit(work, context)
            yield method, top_lists(work, context, method, fit, users, ListRequest(n))
