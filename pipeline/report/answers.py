"""Answers a question in each segment by a paired test, with the user as the unit."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from scipy.special import stdtr, stdtrit

from ..db.engine import Engine
from ..db.scope import stage
from ..db.templates import Relation, sql
from .questions import Question
from .stored_runs import StoredRun

LEVEL = 0.05
FEWEST_USERS = 10
Verdict = Literal["helps", "hurts", "unclear", "same", "untested"]


@dataclass(eq=False)
class Answer:
    """A row of sql/report/compare/jackknife.sql: A is the method, and B its baseline. The defaults fit no rows."""

    question: Question
    segment: str
    cases: int = 0
    shared: int = 0
    users: int = 0
    differing_users: int = 0
    mean_a: float = 0.0
    mean_b: float = 0.0
    difference: float = 0.0
    only_a: float = 0.0
    only_b: float = 0.0
    standard_error: float = 0.0
    freedom: float = 1.0

    def __post_init__(self) -> None:
        # Users whom both methods serve alike say nothing about how large the difference is elsewhere.
        self.is_tested = self.differing_users >= FEWEST_USERS
        margin = float(stdtrit(self.freedom, 1 - LEVEL / 2)) * self.standard_error if self.is_tested else 0.0
        self.interval = self.difference - margin, self.difference + margin
        t = abs(self.difference) / self.standard_error if self.standard_error else math.inf
        self.p_value = self.adjusted_p = 2 * float(stdtr(self.freedom, -t)) if self.is_tested else 1.0

    @property
    def is_overall(self) -> bool:
        """A run that did not score `all` is summed up by its first segment."""
        return self.segment == self.question.run.widest_segment

    @property
    def verdict(self) -> Verdict:
        if not self.is_tested:
            return "same" if self.users >= FEWEST_USERS and not self.differing_users else "untested"
        if self.adjusted_p >= LEVEL:
            return "unclear"
        is_better = self.difference > 0 if self.question.metric == "NDCG" else self.difference < 0
        return "helps" if is_better else "hurts"

    def figures(self) -> dict[str, Any]:
        """The columns that `compare` and the report's table of tests share. What is not known is empty."""
        test = dict(zip(("low", "high", "p_value"), (*self.interval, self.p_value), strict=True))
        difference = self.difference if self.shared else None
        return {"difference": difference, **(dict.fromkeys(test) if self.verdict == "untested" else test)}


def answer(engine: Engine, questions: Sequence[Question]) -> list[Answer]:
    """By question and then by segment. The questions concern the same two runs, so that one scan serves all."""
    a, b = questions[0].run, questions[0].baseline_run
    segments, runs = shared_segments(a, b), {"run_a": a.id, "run_b": b.id}
    pairs = [(a.methods.index(one.method) + 1, b.methods.index(one.baseline) + 1) for one in questions]
    with stage(engine) as scope:
        if questions[0].metric == "NDCG":
            users = sql("report/compare/list_users", run_id=a.id, pairs=pairs, segments=a.segments.values())
        else:
            largest = engine.record(sql("report/compare/largest_total", **runs))["total"] or 1
            ceiling = 2.0 ** math.ceil(math.log2(largest))
            sums = scope.table("report/compare/user_sums", **runs, pairs=pairs, segments=segments, ceiling=ceiling)
            users = sql("report/compare/rating_users", sums=sums, pairs=len(pairs))
        return paired_tests(engine, users, questions, list(segments))


def paired_tests(engine: Engine, users: Relation, questions: Sequence[Question], segments: list[str]) -> list[Answer]:
    """`users` has the columns of sql/report/compare/rating_users.sql."""
    found = {}
    for row in engine.records(sql("report/compare/jackknife", users=users)):
        place = row.pop("pair"), row.pop("segment")
        found[place] = {name: value for name, value in row.items() if value is not None}
    return [
        Answer(question, segment, **found.get((pair, number), {}))
        for pair, question in enumerate(questions)
        for number, segment in enumerate(segments)
    ]


def shared_segments(a: StoredRun, b: StoredRun) -> dict[str, list[int]]:
    """The segments that both runs predicted, with their bits. A run that scored `all` predicted every segment."""
    names = a.segments | b.segments
    bits = {name: [run.segments.get(name, run.segments.get("all", 0)) for run in (a, b)] for name in names}
    return {name: both for name, both in bits.items() if all(both)}


def adjust(answers: Iterable[Answer]) -> None:
    """Holm's correction, which bounds the chance of any false finding even though the tests overlap."""
    tested, highest = sorted((one for one in answers if one.is_tested), key=lambda one: one.p_value), 0.0
    for rank, one in enumerate(tested):
        one.adjusted_p = highest = max(highest, min(1.0, one.p_value * (len(tested) - rank)))
