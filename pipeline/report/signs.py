"""The report's section on signs."""

from collections.abc import Sequence

from ..db.engine import Engine
from ..db.templates import sql
from . import tables
from .answers import Answer, adjust, answer
from .questions import Question
from .stored_runs import StoredRun
from .tables import Sheet

YARDSTICKS = ("reputation", "always_trust")  # the other methods meet the first of these in their run
METRICS = ("auc", "macro_f1", "accuracy", "coverage", "covered_accuracy")


class Signs:
    """Making one runs its queries. templates/signs.html reads its attributes."""

    def __init__(self, engine: Engine, runs: Sequence[StoredRun]) -> None:
        self.results = {run: engine.records(sql("evaluate/signs/results", run_id=run.id)) for run in runs}
        self.answers = {run: _against_yardstick(engine, run) for run in runs}
        adjust(one for answers in self.answers.values() for one in answers)
        self.sheets: dict[str, Sheet] = {}
        for run, answers in self.answers.items():
            marks = {(run.methods.index(one.question.method), "auc"): one.verdict for one in answers}
            self.sheets[f"run-{run.id}-signs"] = Sheet.of(self.results[run], "method", *METRICS, classes=marks)
            if answers:
                tests = tables.tests(answers)
                columns = [{"users": "sources", "items": "targets"}.get(name, name) for name in tests.columns]
                self.sheets[f"run-{run.id}-sign-tests"] = Sheet(columns, tests.rows)
            if calibration := engine.records(sql("report/sign_calibration", run_id=run.id)):
                self.sheets[f"run-{run.id}-calibration"] = Sheet.of(calibration)


def _against_yardstick(engine: Engine, run: StoredRun) -> list[Answer]:
    yardsticks = [name for name in YARDSTICKS if name in run.methods][:1]
    asked = [
        Question(method, name, run, run) for name in yardsticks for method in run.methods if method not in YARDSTICKS
    ]
    return answer(engine, asked, ["auc"]) if asked else []
