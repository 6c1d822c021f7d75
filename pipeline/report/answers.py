"""Answers a question per segment by a paired test. Its unit is the user, and in a segment of items the item too."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from scipy.special import stdtr, stdtrit

from ..db import Engine, Relation, Scope, sql
from .questions import Question
from .stored_runs import StoredRun
from .tasks import LOWER_IS_BETTER, TASKS, Pairing

LEVEL = 0.05
FEWEST_UNITS = 10
type Verdict = Literal["helps", "hurts", "mixed", "unclear", "same", "untested"]


@dataclass(frozen=True)
class Jackknife:
    """A row of sql/report/compare/jackknife.sql: A is the method, and B its baseline. The defaults fit no rows."""

    cases: int = 0
    shared: int = 0
    units: int = 0
    differing: int = 0
    score_a: float = 0.0
    score_b: float = 0.0
    difference: float = 0.0
    only_a: float = 0.0
    only_b: float = 0.0
    standard_error: float = 0.0
    freedom: float = 1.0

    @property
    def margin(self) -> float:
        return float(stdtrit(self.freedom, 1 - LEVEL / 2)) * self.standard_error

    @property
    def p_value(self) -> float:
        t = abs(self.difference) / self.standard_error if self.standard_error else math.inf
        return 2 * float(stdtr(self.freedom, -t)) if self.difference else 1.0


class Answer:
    """Of the tests by user and by item, the more cautious one counts."""

    def __init__(self, question: Question, segment: str, metric: str, by_user: Jackknife, by_item: Jackknife | None):
        self.question, self.segment, self.metric, self.found = question, segment, metric, by_user
        self.second: Answer | None = None  # the same test by another metric
        self.users, self.items = by_user.units, by_item.units if by_item else None
        tests = [by_user, by_item] if by_item else [by_user]
        self.is_large_enough = min(test.units for test in tests) >= FEWEST_UNITS
        # Users whom both methods serve alike say nothing about how large the difference is elsewhere.
        self.is_tested = min(test.differing for test in tests) >= FEWEST_UNITS
        self.difference, self.margin = by_user.difference, max(test.margin for test in tests)
        self.interval = self.difference - self.margin, self.difference + self.margin
        self.improvement = -self.difference if metric in LOWER_IS_BETTER else self.difference
        self.p_value = self.adjusted_p = max(test.p_value for test in tests)

    @property
    def is_overall(self) -> bool:
        """A run that did not score `all` is summed up by its first segment."""
        return self.segment == self.question.run.widest_segment

    @property
    def test(self) -> tuple[object, ...]:
        """Equal for two answers that make the same test under different topics."""
        asked = self.question
        return asked.method, asked.baseline, asked.run, asked.baseline_run, self.segment

    @property
    def own_verdict(self) -> Verdict:
        if not self.is_tested:
            return "same" if self.is_large_enough and not self.found.differing else "untested"
        return "unclear" if self.adjusted_p >= LEVEL else "helps" if self.improvement > 0 else "hurts"

    @property
    def verdict(self) -> Verdict:
        disagree = self.second and {self.own_verdict, self.second.own_verdict} == {"helps", "hurts"}
        return "mixed" if disagree else self.own_verdict

    def figures(self) -> dict[str, Any]:
        """The columns that `compare` and the report's table of tests share. What is not known is empty."""
        test = dict(zip(("low", "high", "p_value"), (*self.interval, self.p_value), strict=True))
        difference = self.difference if self.found.shared else None
        return {"difference": difference, **(dict.fromkeys(test) if self.verdict == "untested" else test)}


def answer(engine: Engine, questions: Sequence[Question], metrics: Sequence[str], *only: str) -> list[Answer]:
    """By question and then by segment, in the first of one or two metrics. `only` names segments to keep to.

    The questions concern the same two runs, so that one scan serves all.
    """
    a, b = questions[0].run, questions[0].baseline_run
    segments = [(name, bits) for name, bits in shared_segments(a, b).items() if name in only or not only]
    of_items = a.item_segments | b.item_segments
    found: dict[tuple[str, str], dict[tuple[int, int], Jackknife]] = {}
    with Scope(engine) as scope:
        for unit in ("user", "item"):
            if chosen := {n: bits for n, (name, bits) in enumerate(segments) if unit == "user" or name in of_items}:
                pairing = Pairing(a, b, [(one.method, one.baseline) for one in questions], chosen)
                sums = scope.table(TASKS[a.task].sums(engine, pairing, unit))
                found |= {(metric, unit): jackknife(engine, sums, metric) for metric in metrics}
    answers = []
    for pair, question in enumerate(questions):
        for number, (name, _) in enumerate(segments):
            tests = {key: rows.get((pair, number), Jackknife()) for key, rows in found.items()}
            first, *others = (
                Answer(question, name, one, tests[one, "user"], tests[one, "item"] if name in of_items else None)
                for one in metrics
            )
            first.second = others[0] if others else None
            answers.append(first)
    return answers


def jackknife(engine: Engine, sums: Relation, metric: str) -> dict[tuple[int, int], Jackknife]:
    """By pair and segment. `sums` has the columns of sql/report/compare/rating_sums.sql."""
    query = sql("report/compare/jackknife", sums=sums, metric=metric, exponent=0.5 if metric == "rmse" else 1)
    rows = {(row.pop("pair"), row.pop("segment")): row for row in engine.records(query)}
    return {key: Jackknife(**{name: x for name, x in row.items() if x is not None}) for key, row in rows.items()}


def shared_segments(a: StoredRun, b: StoredRun) -> dict[str, tuple[int, int]]:
    """The segments that both runs scored, with their bits. One that predicted `all` ratings serves every segment."""

    def bit(run: StoredRun, name: str) -> int:
        return run.segments.get(name, run.segments.get("all", 0) if run.task == "ratings" else 0)

    return {name: both for name in a.segments | b.segments if all(both := (bit(a, name), bit(b, name)))}


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction, which bounds the chance of any false finding even though the tests overlap."""
    adjusted, highest = list(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[place] = highest = max(highest, min(1.0, p_values[place] * (len(p_values) - rank)))
    return adjusted


def adjust(answers: Iterable[Answer]) -> None:
    """Corrects for the number of tests, in the first metric and apart from that in the second."""
    firsts = [one for one in answers if one.is_tested]
    for tested in (firsts, [one.second for one in firsts if one.second]):
        p_values = {one.test: one.p_value for one in tested}
        adjusted = dict(zip(p_values, holm(list(p_values.values())), strict=True))
        for one in tested:
            one.adjusted_p = adjusted[one.test]
