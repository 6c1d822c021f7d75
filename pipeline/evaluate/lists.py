"""A run that makes lists from a split's known ratings, and scores them on the hidden ones."""

from collections.abc import Sequence
from dataclasses import replace

from ..core.console import note
from ..core.errors import TrustrecError
from ..core.terms import option
from ..db.engine import among
from ..db.scope import Scope
from ..db.templates import sql
from ..evidence.known import Known
from ..methods.list_batch import ListRequest
from ..methods.listing import top_lists
from ..methods.method import Method
from .runs import Run, RunSettings, Setup


def score_lists(scope: Scope, setup: Setup, settings: RunSettings, methods: Sequence[Method], n: int) -> int:
    """Returns the run's id."""
    engine, dataset, methods = scope.engine, setup.dataset, [method.for_split(scope, setup.split) for method in methods]
    run = Run(scope, setup, settings, methods, [method.name for method in methods])
    shown, catalogue, hits_possible, has_relevant = None, None, False, False
    for fold, inner, context in run.folds:
        shape = {"run_id": run.id, "fold": fold.number, "n": n}
        context = replace(context, known=Known(inner, inner.table("evaluate/lists/known", known=fold.known)))
        targets = setup.segments.targets(inner, fold)
        relevant = inner.table("evaluate/lists/relevant", targets=targets, dataset=dataset, run_id=run.id)
        users = inner.table("evidence/plan/users", targets=relevant)
        catalogue = scope.gather(catalogue, "evaluate/lists/items", item_totals=context.known.item_totals)
        has_relevant |= bool(engine.count(relevant))
        hits_possible |= bool(engine.count(among(relevant, context.known.item_totals, "item_key")))
        for method in methods:
            with Scope(engine) as work:
                fit = method.for_fold(fold.number).fit(work, context)
                lists = top_lists(work, context, method, fit, users, ListRequest(n))
                inputs = {"lists": lists, "relevant": relevant, **shape}
                engine.append(
                    "_store.list_scores", sql("evaluate/lists/user_scores", **inputs).bind(method=method.name)
                )
                engine.append(
                    "_store.list_item_scores", sql("evaluate/lists/item_scores", **inputs).bind(method=method.name)
                )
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
