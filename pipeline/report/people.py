"""The report's section on whom to follow."""

from collections.abc import Sequence

from ..db.engine import Engine
from ..db.templates import sql
from . import tables
from .answers import Answer, adjust, answer
from .questions import against_yardstick
from .stored_runs import StoredRun
from .tables import Sheet

YARDSTICKS = ("followers_first", "friends_in_common", "most_followed")  # the others meet the first in their run


class People:
    """Making one runs its queries. templates/people.html reads its attributes."""

    def __init__(self, engine: Engine, runs: Sequence[StoredRun], baseline: str | None) -> None:
        self.results = {run: engine.records(sql("evaluate/lists/results", run_ids=[run.id])) for run in runs}
        self.answers = {run: _answers(engine, run, baseline) for run in runs}
        adjust(one for answers in self.answers.values() for one in answers)
        self.sheets: dict[str, Sheet] = {}
        for run, answers in self.answers.items():
            marks = {(run.methods.index(one.question.method), "recall"): one.verdict for one in answers}
            columns = ("method", "recall", "ndcg", "catalogue_coverage")
            against = answers[0].question.baseline if answers else None
            self.sheets[f"run-{run.id}-people"] = Sheet.of(self.results[run], *columns, classes=marks, baseline=against)
            if answers:
                self.sheets[f"run-{run.id}-people-tests"] = tables.tests(answers)


def _answers(engine: Engine, run: StoredRun, baseline: str | None) -> list[Answer]:
    asked = against_yardstick(run, (baseline, *YARDSTICKS))
    return answer(engine, asked, ["recall"]) if asked else []
