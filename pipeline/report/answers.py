"""Measures each question in each segment, and decides which differences count as findings."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from ..core.console import progress
from ..db.engine import Engine
from .differences import LEVEL, Difference, error_differences, list_differences
from .questions import Question, Topic
from .stored_runs import StoredRun


class Verdict(StrEnum):
    helps = "helps"
    hurts = "hurts"
    unclear = "unclear"
    same = "same"
    untested = "untested"


@dataclass(frozen=True)
class Answer:
    """To one question, in one segment."""

    question: Question
    difference: Difference
    adjusted_p: float | None

    @property
    def segment(self) -> str:
        return self.difference.segment

    @property
    def is_overall(self) -> bool:
        """A run that did not score `all` is summed up by its first segment."""
        return self.segment == self.question.run.widest_segment

    @property
    def gain(self) -> float:
        """Positive if the method beats its baseline: lists want a high score, ratings a low error."""
        return self.difference.value if self.question.topic == Topic.lists else -self.difference.value

    @property
    def verdict(self) -> Verdict:
        if self.adjusted_p is None:
            return Verdict.same if self.difference.identical else Verdict.untested
        if self.adjusted_p >= LEVEL:
            return Verdict.unclear
        return Verdict.helps if self.gain > 0 else Verdict.hurts


def answer(engine: Engine, questions: Sequence[Question]) -> list[Answer]:
    by_runs: dict[tuple[StoredRun, StoredRun], list[Question]] = {}
    for question in questions:
        by_runs.setdefault((question.run, question.baseline_run), []).append(question)

    measured = []
    with progress("Comparing", len(questions)) as advance:
        for (run, baseline_run), group in by_runs.items():
            pairs = [(question.method, question.baseline) for question in group]
            if run["top"] is None:
                found = error_differences(engine, run, baseline_run, pairs)
            else:
                found = list_differences(engine, run, pairs)
            measured += [(question, one) for question, segments in zip(group, found, strict=True) for one in segments]
            advance(len(group))

    adjusted = holm([difference.p_value if difference.testable else None for _, difference in measured])
    return [Answer(question, difference, p) for (question, difference), p in zip(measured, adjusted, strict=True)]


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's adjustment, which bounds the chance of any false finding even though the tests overlap."""
    ranked = sorted((p, place) for place, p in enumerate(p_values) if p is not None)
    adjusted, highest = list(p_values), 0.0
    for rank, (p, place) in enumerate(ranked):
        adjusted[place] = highest = max(highest, min(1.0, p * (len(ranked) - rank)))
    return adjusted
