"""What a run can measure. A new task needs an entry in `TASKS`, and `StoredRun.task` must name it."""

from collections.abc import Callable
from typing import NamedTuple

from ..db import Engine, Query, one_row, sql, union_all
from ..evaluate.signs.edges import placed_edges
from .stored_runs import StoredRun

LOWER_IS_BETTER = ("mae", "rmse")


class Pairing(NamedTuple):
    """What to compare in two runs, which may be the same."""

    a: StoredRun
    b: StoredRun
    methods: list[tuple[str, str]]
    segments: dict[int, tuple[int, int]]  # by number, with its bit in each run

    def relations(self) -> dict[str, Query]:
        places = ((self.a.methods.index(a) + 1, self.b.methods.index(b) + 1) for a, b in self.methods)
        return {
            "pairs": union_all(one_row(pair=n, position_a=a, position_b=b) for n, (a, b) in enumerate(places)),
            "segments": union_all(one_row(segment=n, bit_a=a, bit_b=b) for n, (a, b) in self.segments.items()),
        }


class Task(NamedTuple):
    metrics: tuple[str, ...]  # the default first
    sums: Callable[[Engine, Pairing, str], Query]  # by "user" or "item", for sql/report/compare/jackknife.sql


def _rating_sums(engine: Engine, pairing: Pairing, unit: str) -> Query:
    a, b, inputs = pairing.a, pairing.b, pairing.relations()
    errors, others = (
        sql("report/compare/errors_in_one_run", run_id=run.id, bits=sum(set(bits)), **inputs)
        for run, bits in zip((a, b), zip(*pairing.segments.values(), strict=True), strict=True)
    )
    if a is not b:
        errors = sql("report/compare/errors_in_two_runs", a=errors, b=others)
    ceiling = engine.record(sql("report/compare/ceilings", run_a=a.id, run_b=b.id))
    return sql("report/compare/rating_sums", errors=errors, unit=unit, ceiling=ceiling, **inputs)


def _list_sums(_: Engine, pairing: Pairing, unit: str) -> Query:
    scores = sql("report/compare/user_lists") if unit == "user" else "_store.list_item_scores"
    runs = {"run_a": pairing.a.id, "run_b": pairing.b.id}
    return sql("report/compare/list_sums", scores=scores, unit=unit, **runs, **pairing.relations())


def _sign_sums(_: Engine, pairing: Pairing, unit: str) -> Query:
    a, b = (sql("report/compare/sign_shares", placed=placed_edges(run.id)) for run in (pairing.a, pairing.b))
    return sql("report/compare/sign_sums", a=a, b=b, pairs=pairing.relations()["pairs"], unit=unit)


TASKS = {
    "ratings": Task(("mae", "rmse"), _rating_sums),
    "lists": Task(("ndcg", "recall"), _list_sums),
    "people": Task(("recall", "ndcg"), _list_sums),
    "signs": Task(("auc", "macro_f1", "accuracy"), _sign_sums),
}
