"""The report's section on whom to follow."""

from collections.abc import Sequence

from ..db.engine import Engine
from ..db.templates import sql
from . import tables
from .answers import Answer, adjust, answer
from .questions import Question
from .stored_runs import StoredRun
from .tables import Sheet

YARDSTICKS = ("followers_first", "friends_in_common", "most_followed")  # the others meet the first in their run


class People:
    """Making one runs its queries. templates/people.html reads its attributes."""

    def __init__(self, engine: Engine, runs: Sequence[StoredRun]) -> None:
        self.results = {run: engine.records(sql("evaluate/lists/results", run_ids=[run.id])) for run in runs}
        self.answers = {run: _against_yardstick(engine, run) for run in runs}
        adjust(one for answers in self.answers.values() for one in answers)
        self.sheets: dict[str, Sheet] = {}
        for run, answers in self.answers.items():
            marks = {(run.methods.index(one.question.method), "recall"): one.verdict for one in answers}
            columns = ("method", "recall", "ndcg", "catalogue_coverage")
            self.sheets[f"run-{run.id}-people"] = Sheet.of(self.results[run], *columns, classes=marks)
            if answers:
                self.sheets[f"run-{run.id}-people-tests"] = tables.tests(answers)


def _against_yardstick(engine: Engine, run: StoredRun) -> list[Answer]:
    yardsticks = [name for name in YARDSTICKS if name in run.methods][:1]
    asked = [Question(method, name, run, run) for name in yardsticks for method in run.methods if method != name]
    return answer(engine, asked, ["recall"]) if asked else []
