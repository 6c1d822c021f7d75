"""A run that hides edges, and scores lists of people on the trust edges among them."""

from dataclasses import replace

from ..core import TrustrecError, note, unknown
from ..core.settings import Names, name_list, values
from ..data.dataset import Dataset
from ..data.splits import Split
from ..db import Scope, Table, among, rows_of, sql, union_all
from ..methods.listing import check_length
from ..methods.method import Method
from ..methods.people import METHODS, PEOPLE, Graph
from ..networks.building import settings_in_force
from .runs import RunRecord
from .segments import sample_of_users
from .signs.splits import divide_edges


def score_people(scope: Scope, names: Names | None, split: Split, n: int, sample_users: float | None) -> Table:
    """Stores the run, and returns its results."""
    check_length("n", n)
    engine, dataset, methods, n = scope.engine, Dataset.read(scope.engine), _line_up(names, split), int(n)
    dataset.require_edges("Suggesting people")
    run = RunRecord(engine, [method.name for method in methods])
    engine.append_records("_store.run_segments", [{"run_id": run.id, "segment": "all", "segment_bit": 1}])
    if mutual := engine.record(sql("networks/mutual"))["mutual"]:
        note("Edges hold both ways here, so both directions are hidden together.")
    folds, fingerprint = divide_edges(scope, split, mutual)
    wanted = [sql("evaluate/people/relevant", hidden=fold.hidden) for fold in folds]
    sample, shown, catalogue = sample_of_users(scope, union_all(wanted), sample_users, split.seed), None, None
    for fold, hidden in zip(folds, wanted, strict=True):
        with Scope(engine) as sides:
            known = sides.table(rows_of(fold.known))
            if not (engine.count(known) and engine.count(hidden)):
                raise TrustrecError(
                    f"The split {split} hides {engine.count(hidden):,} trust edges and keeps {engine.count(known):,} "
                    "edges. Choose another split or seed, which leaves some on both sides."
                )
            relevant = sides.table(among(hidden, sample, "user_key") if sample else hidden)
            graph, users = Graph(sides, dataset, known), sides.table("evidence/plan/users", targets=relevant)
            catalogue = scope.gather(catalogue, "evaluate/people/known_users", known=known)
            for method in methods:
                with Scope(engine) as work:
                    lists = graph.lists(work, method, method.fit(work, graph.context), users, n)
                    inputs = {"lists": lists, "relevant": relevant, "run_id": run.id, "fold": fold.number, "n": n}
                    for table, step in (("list_scores", "lists/user_scores"), ("people_lists", "people/stored")):
                        engine.append(f"_store.{table}", sql(f"evaluate/{step}", **inputs).bind(method=method.name))
                    shown = scope.gather(shown, sql("evaluate/lists/shown", **inputs).bind(method=method.name))
    engine.append("_store.list_results", sql("evaluate/lists/metrics", shown=shown, catalogue=catalogue, run_id=run.id))
    facts = {"task": "people", "split": str(split), "seed": split.seed, "test_fingerprint": fingerprint, "top": n}
    facts |= {"undated_edges_known": split.undated_edges_known, "sample_users": sample and sample_users}
    facts |= {"rounded": False, "has_predictions": False, "network_seconds": 0}
    run.store_run(dataset, values(*settings_in_force(engine, {})), facts, {})
    return engine.table(sql("evaluate/lists/results", run_ids=[run.id]))


def _line_up(names: Names | None, split: Split) -> list[Method]:
    methods = METHODS | {PEOPLE.name: replace(PEOPLE, forecasts=split.kind not in ("holdout", "kfold"))}
    for name in (chosen := name_list(names) or list(methods)):
        if name not in methods:
            raise unknown("method of people", name, methods)
    return [methods[name] for name in chosen]
