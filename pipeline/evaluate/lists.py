"""`predict --top`: makes lists from a split's known ratings, and scores them on the hidden ones."""

from collections.abc import Sequence
from contextlib import closing

from ..db.engine import Engine
from ..db.templates import Query, sql
from ..methods.catalogue import Method
from ..methods.lister import Wish
from ..methods.listers import make_lister
from .runs import Run, RunSettings


def measure_lists(engine: Engine, methods: Sequence[Method], settings: RunSettings, n: int, *, keep: bool) -> int:
    """Call it inside a stage. `keep` stores the lists too. Returns the run's id."""
    run = Run(engine, settings, [method.network for method in methods if method.network])
    gathered: set[str] = set()

    def gather(name: str, query: Query) -> None:
        (engine.append if name in gathered else engine.define)(name, query)
        gathered.add(name)

    for fold in run.division.each_fold(engine):
        shape = {"run_id": run.id, "fold": fold.number, "n": n, "dataset": run.workspace.dataset}
        engine.define("list_known", sql("methods/lists/known", known=fold.known))
        engine.define("list_relevant", sql("methods/lists/relevant", targets=run.segments.targets(fold), **shape))
        engine.define("list_users", sql("methods/lists/distinct", kind="user", relation="list_relevant"))
        gather("list_catalogue", sql("methods/lists/distinct", kind="item", relation="list_known"))
        for method in methods:
            with closing(make_lister(run.workspace, method, "list_known")) as lister:
                lister.define_lists(run.workspace, "list_users", Wish(n))
            engine.append("_store.list_scores", sql("methods/lists/user_scores", **shape).bind(method=method.name))
            gather("list_shown", sql("methods/lists/shown").bind(method=method.name))
            if keep:
                engine.append("_store.lists", sql("methods/lists/stored", **shape).bind(method=method.name))

    names = [method.name for method in methods]
    engine.append("_store.list_results", sql("methods/lists/metrics", run_id=run.id).bind(methods=names))
    run.finish(names, top=n)
    return run.id
