"""Gathers the figures and tables that the page lays out."""

from collections.abc import Sequence
from dataclasses import fields
from itertools import groupby

from ..core import progress
from ..core.settings import SegmentSettings
from ..data.dataset import STORED_RATINGS, Dataset
from ..data.titles import with_titles
from ..db import Engine, Scope, sql
from ..networks.stored import StoredNetworks
from . import tables
from .answers import Answer, adjust, answer, shared_segments
from .edge_sections import People, Signs
from .questions import Question, against_plain_methods, questions
from .selection import Selection
from .stored_runs import Records, StoredRun, stored_runs
from .tables import Sheet
from .tasks import TASKS

COLUMNS = {
    "ratings": ("mae", "rmse", "coverage", "filled", "bias", "mae_spread"),
    "lists": ("ndcg", "recall", "catalogue_coverage"),
}


class Contents:
    """Making one runs every query. The templates read its attributes, and find each table in `sheets` by file name."""

    def __init__(self, scope: Scope, run_ids: Sequence[int], baseline: str | None) -> None:
        engine = scope.engine
        self.dataset, self.baseline = Dataset.read(engine), baseline and baseline.strip()
        self.runs = Selection(stored_runs(engine), run_ids, engine.records(sql("report/verdicts", study_id=0)))
        self.sheets: dict[str, Sheet] = {}
        self.verdicts = [row for row in self.runs.verdicts if not row["same_as"]]
        if self.verdicts:
            self.sheets["verdicts"] = tables.verdicts(self.verdicts)
        self._read_results(engine)
        self._add_comparisons(engine)
        self._add_results(engine)
        self.signs = Signs(engine, self.runs.signs, self.baseline)
        self.people = People(engine, self.runs.people, self.baseline)
        self.sheets |= self.signs.sheets | self.people.sheets
        # Networks and items describe the current data only. Events have no values to disagree about.
        if self.runs.is_current and self.dataset.edges:
            self._add_reach(engine)
        if self.runs.is_current and self.dataset.ratings and not self.dataset.events:
            self._add_items(scope)
        if self.runs.used:
            self.sheets["settings"] = tables.settings(self.runs.used)

    def _read_results(self, engine: Engine) -> None:
        self.results: dict[StoredRun, Records] = {}
        self.overall: dict[StoredRun, Records] = {}  # the results of the widest segment
        for run in self.runs.used:
            query = "report/results" if run.task == "ratings" else f"evaluate/{run.task}/results"
            self.results[run] = engine.records(sql(query, run_ids=[run.id]))
            self.overall[run] = [row for row in self.results[run] if row["segment"] == run.widest_segment]
        self.sweep_results: Records = [
            row | {name: str(run.tuning.get(name)) for name in self.runs.swept}
            for run in self.runs.sweep
            for row in self.overall[run]
        ]
        scores = {(row["method"], round(row.get("mae") or row.get("ndcg") or 0, 9)) for row in self.sweep_results}
        methods = [method for method, _ in scores]
        self.moved = [method for run in self.runs.sweep[:1] for method in run.methods if methods.count(method) > 1]

    def _add_comparisons(self, engine: Engine) -> None:
        self.answers = _answered(engine, questions(self.runs, self.moved, self.baseline))
        self.comparisons: dict[str, list[list[Answer]]] = {}  # by topic, question and segment
        for question, answers in groupby(self.answers, lambda one: one.question):
            self.comparisons.setdefault(question.topic, []).append(list(answers))
        for topic, comparisons in self.comparisons.items():
            self.sheets[f"{topic}-by-segment"] = tables.differences(comparisons)
        self.tests = list({one.test: one for one in self.answers}.values())
        if self.tests:
            self.sheets["tests"] = tables.tests(self.tests)
        gains = [one.question for one in self.answers if one.is_overall and one.verdict == "helps"]
        self.against_plain = _answered(engine, against_plain_methods(gains), overall_only=True)

    def _add_results(self, engine: Engine) -> None:
        self.lowest_errors: dict[StoredRun, Records] = {}
        for run in self.runs.ratings:
            lowest = sql("report/lowest_error", run_id=run.id, segment_bit=run.segments[run.widest_segment])
            self.lowest_errors[run] = engine.records(lowest)
            self._add_overall(run, "errors")
            for metric in ("mae", "coverage"):
                self.sheets[f"run-{run.id}-{metric}-by-segment"] = tables.by_segment(run, self.results[run], metric)
        for run in self.runs.lists:
            self._add_overall(run, "lists")
        for run in self.runs.sweep[:1]:
            self.sheets["sweep"] = Sheet.of(
                self.sweep_results, "run_id", *self.runs.swept, "method", *COLUMNS[run.task]
            )

    def _add_overall(self, run: StoredRun, name: str) -> None:
        marks = {
            (run.methods.index(one.question.method), test.metric): test.own_verdict
            for one in self.answers
            if one.question.topic == "baseline" and one.question.run is run and one.is_overall
            for test in (one, one.second or one)
        }
        sheet = Sheet.of(self.overall[run], "method", *COLUMNS[run.task], classes=marks, baseline=self.baseline)
        self.sheets[f"run-{run.id}-{name}"] = sheet

    def _add_reach(self, engine: Engine) -> None:
        self.network_settings = StoredNetworks.read(engine).settings
        rows = engine.records(sql("networks/reach"))
        self.reach = {network: list(hops) for network, hops in groupby(rows, lambda row: row["network"])}
        if rows:
            self.sheets["reach"] = Sheet.of(rows)

    def _add_items(self, scope: Scope) -> None:
        runs = [*self.runs.ratings, *self.runs.used][:1]
        chosen = {field.name: run[field.name] for run in runs for field in fields(SegmentSettings)}
        self.item_settings = SegmentSettings(**chosen)
        engine, facts = scope.engine, scope.table("data/facts/items", ratings=STORED_RATINGS)
        given = {"item_facts": facts, "settings": self.item_settings}
        members = sql("evaluate/segments/controversial_items", **given)
        self.cells = engine.records(sql("report/item_cells", **given, controversial=members, dataset=self.dataset))
        disputed = engine.table(with_titles(engine, sql("report/disputed_items", **given)))
        self.sheets["disputed-items"] = Sheet(disputed.columns, disputed.rows)


def _answered(engine: Engine, asked: Sequence[Question], *, overall_only: bool = False) -> list[Answer]:
    answers = []
    with progress("Comparing", len(asked)) as advance:
        for (run, other), alike in groupby(asked, lambda question: (question.run, question.baseline_run)):
            distinct = [name for name in shared_segments(run, other) if name not in run.twins]
            segments = [run.widest_segment] if overall_only else distinct
            answers += answer(engine, group := list(alike), TASKS[run.task].metrics[:2], *segments)
            advance(len(group))
    adjust(answers)
    return answers
