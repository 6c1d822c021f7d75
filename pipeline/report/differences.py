"""Paired differences between methods, with the user as the unit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from scipy.special import stdtr, stdtrit

from ..db.engine import Engine
from ..db.scope import stage
from ..db.templates import Relation, sql
from .stored_runs import StoredRun

LEVEL = 0.05
FEWEST_USERS = 10
Pair = tuple[str, str]


@dataclass(frozen=True)
class Difference:
    """A less B in one segment: a row of sql/report/compare/jackknife.sql. The defaults describe an empty segment."""

    segment: str
    cases: int = 0
    shared: int = 0
    users: int = 0
    differing_users: int = 0
    effective_users: float = 0
    mean_a: float = 0
    mean_b: float = 0
    only_a: float = 0
    only_b: float = 0
    standard_error: float = 0

    @property
    def value(self) -> float:
        return self.mean_a - self.mean_b if self.differing_users else 0.0

    @property
    def identical(self) -> bool:
        return self.users >= FEWEST_USERS and not self.differing_users

    @property
    def testable(self) -> bool:
        """Users whom both methods serve alike say nothing about how large the difference is elsewhere."""
        return self.differing_users >= FEWEST_USERS

    @cached_property
    def interval(self) -> tuple[float, float] | tuple[None, None]:
        if not self.testable:
            return (0.0, 0.0) if self.identical else (None, None)
        margin = float(stdtrit(self._freedom, 1 - LEVEL / 2)) * self.standard_error
        return self.value - margin, self.value + margin

    @cached_property
    def p_value(self) -> float | None:
        if not self.testable:
            return 1.0 if self.identical else None
        if not self.standard_error:
            return 0.0
        return 2 * float(stdtr(self._freedom, -abs(self.value) / self.standard_error))

    @property
    def _freedom(self) -> float:
        # Counting every user as one would make intervals too narrow where a few gave most of the ratings.
        return max(1.0, self.effective_users - 1)


def shared_segments(run_a: StoredRun, run_b: StoredRun) -> dict[str, tuple[int, int]]:
    """The segments that both runs predicted, with their bits. A run that scored `all` predicted every segment."""
    bits = {
        name: [run.segments.get(name) or run.segments.get("all") for run in (run_a, run_b)]
        for name in run_a.segments | run_b.segments
    }
    return {name: (a, b) for name, (a, b) in bits.items() if a and b}


def error_differences(
    engine: Engine, run_a: StoredRun, run_b: StoredRun, pairs: Sequence[Pair]
) -> list[list[Difference]]:
    """MAE on the ratings that both methods predict, by pair and then by segment. The runs may be the same."""
    segments = shared_segments(run_a, run_b)
    positions = [(run_a.position(a), run_b.position(b)) for a, b in pairs]
    runs = {"run_a": run_a.id, "run_b": run_b.id}
    largest = engine.record(sql("report/compare/largest_total", **runs))["total"] or 1
    ceiling = 2.0 ** math.ceil(math.log2(largest))
    with stage(engine) as scope:
        sums = scope.table(
            "report/compare/user_sums", **runs, pairs=positions, segments=segments.values(), ceiling=ceiling
        )
        users = scope.view("report/compare/rating_users", sums=sums, pairs=len(pairs))
        return paired_differences(engine, users, len(pairs), list(segments))


def list_differences(engine: Engine, run: StoredRun, pairs: Sequence[Pair]) -> list[list[Difference]]:
    """NDCG, by pair and then by segment."""
    positions = [(run.position(a), run.position(b)) for a, b in pairs]
    users = sql("report/compare/list_users", run_id=run.id, pairs=positions, segments=run.segments.values())
    return paired_differences(engine, users, len(pairs), list(run.segments))


def paired_differences(engine: Engine, users: Relation, pairs: int, segments: list[str]) -> list[list[Difference]]:
    """`users` has the columns of sql/report/compare/rating_users.sql."""
    found = [[Difference(segment) for segment in segments] for _ in range(pairs)]
    for row in engine.records(sql("report/compare/jackknife", users=users)):
        pair, place = row.pop("pair"), row.pop("segment")
        found[pair][place] = Difference(segments[place], **{name: value or 0 for name, value in row.items()})
    return found
