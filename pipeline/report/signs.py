"""The report's section on signs."""

from collections.abc import Sequence

from ..db.engine import Engine
from ..db.templates import sql
from . import tables
from .answers import Answer, adjust, answer
from .questions import against_yardstick
from .stored_runs import StoredRun
from .tables import Sheet

YARDSTICKS = ("reputation", "always_trust")  # the other methods meet the first of these in their run
METRICS = ("auc", "macro_f1", "accuracy", "coverage", "covered_accuracy")


class Signs:
    """Making one runs its queries. templates/signs.html reads its attributes."""

    def __init__(self, engine: Engine, runs: Sequence[StoredRun], baseline: str | None) -> None:
        self.results = {run: engine.records(sql("evaluate/signs/results", run_id=run.id)) for run in runs}
        self.answers = {run: _answers(engine, run, baseline) for run in runs}
        adjust(one for answers in self.answers.values() for one in answers)
        self.sheets: dict[str, Sheet] = {}
        for run, answers in self.answers.items():
            marks = {(run.methods.index(one.question.method), "auc"): one.verdict for one in answers}
            against = answers[0].question.baseline if answers else None
            sheet = Sheet.of(self.results[run], "method", *METRICS, classes=marks, baseline=against)
            self.sheets[f"run-{run.id}-signs"] = sheet
            if answers:
                tests = tables.tests(answers)
                columns = [{"users": "sources", "items": "targets"}.get(name, name) for name in tests.columns]
                self.sheets[f"run-{run.id}-sign-tests"] = Sheet(columns, tests.rows)
            if calibration := engine.records(sql("report/sign_calibration", run_id=run.id)):
                self.sheets[f"run-{run.id}-calibration"] = Sheet.of(calibration)


def _answers(engine: Engine, run: StoredRun, baseline: str | None) -> list[Answer]:
    asked = against_yardstick(run, (baseline, *YARDSTICKS))
    asked = [one for one in asked if one.baseline == baseline or one.method not in YARDSTICKS]
    return answer(engine, asked, ["auc"]) if asked else []
