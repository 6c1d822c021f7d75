"""The report's sections on runs that hide edges. Making one runs its queries, and its template reads its attributes."""

from collections.abc import Sequence

from ..db import Engine, Query, sql
from . import tables
from .answers import Answer, adjust, answer
from .questions import Question, against_yardstick
from .stored_runs import StoredRun
from .tables import Sheet


class EdgeSection:
    task: str
    metrics: tuple[str, ...]  # the first is tested
    yardsticks: tuple[str, ...]  # the other methods meet the first of these in their run

    def __init__(self, engine: Engine, runs: Sequence[StoredRun], baseline: str | None) -> None:
        self.results = {run: engine.records(self._results(run)) for run in runs}
        asked = {run: self._questions(run, baseline) for run in runs}
        self.answers = {run: answer(engine, asked[run], self.metrics[:1]) if asked[run] else [] for run in runs}
        adjust(one for answers in self.answers.values() for one in answers)
        self.sheets: dict[str, Sheet] = {}
        for run, answers in self.answers.items():
            marks = {(run.methods.index(one.question.method), self.metrics[0]): one.verdict for one in answers}
            against = answers[0].question.baseline if answers else None
            scores = Sheet.of(self.results[run], "method", *self.metrics, classes=marks, baseline=against)
            sheets = {self.task: scores, **self._details(engine, run, answers)}
            self.sheets |= {f"run-{run.id}-{name}": sheet for name, sheet in sheets.items()}

    def _results(self, run: StoredRun) -> Query:
        raise NotImplementedError

    def _questions(self, run: StoredRun, baseline: str | None) -> list[Question]:
        return against_yardstick(run, (baseline, *self.yardsticks))

    def _details(self, engine: Engine, run: StoredRun, answers: list[Answer]) -> dict[str, Sheet]:
        return {f"{self.task}-tests": tables.tests(answers)} if answers else {}


class People(EdgeSection):
    task = "people"
    metrics = ("recall", "ndcg", "catalogue_coverage")
    yardsticks = ("followers_first", "friends_in_common", "most_followed")

    def _results(self, run: StoredRun) -> Query:
        return sql("evaluate/lists/results", run_ids=[run.id])


class Signs(EdgeSection):
    task = "signs"
    metrics = ("auc", "macro_f1", "accuracy", "coverage", "covered_accuracy")
    yardsticks = ("reputation", "always_trust")

    def _results(self, run: StoredRun) -> Query:
        return sql("evaluate/signs/results", run_id=run.id)

    def _questions(self, run: StoredRun, baseline: str | None) -> list[Question]:
        asked = super()._questions(run, baseline)
        return [one for one in asked if one.baseline == baseline or one.method not in self.yardsticks]

    def _details(self, engine: Engine, run: StoredRun, answers: list[Answer]) -> dict[str, Sheet]:
        sheets = {}
        if answers:
            tests = tables.tests(answers)
            columns = [{"users": "sources", "items": "targets"}.get(name, name) for name in tests.columns]
            sheets["sign-tests"] = Sheet(columns, tests.rows)
        if calibration := engine.records(sql("report/sign_calibration", run_id=run.id)):
            sheets["calibration"] = Sheet.of(calibration)
        return sheets
