"""Gathers the figures and tables that the page lays out."""

from collections.abc import Sequence
from dataclasses import fields
from itertools import groupby

from ..core.console import progress
from ..core.settings import SegmentSettings
from ..data.dataset import STORED_RATINGS, Dataset
from ..data.titles import with_titles
from ..db.engine import Engine
from ..db.scope import stage
from ..db.templates import sql
from ..networks.building import StoredNetworks
from . import tables
from .answers import Answer, adjust, answer
from .questions import questions
from .selection import Selection
from .stored_runs import StoredRun, stored_runs
from .tables import Records, Sheet

ERRORS = ("mae", "coverage", "filled", "rmse", "bias", "mae_spread")


class Contents:
    """Making one runs every query. The templates read its attributes, and find each table in `sheets` by file name."""

    def __init__(self, engine: Engine, run_ids: Sequence[int]) -> None:
        self.dataset, self.runs = Dataset.read(engine), Selection(stored_runs(engine), run_ids)
        self.sheets: dict[str, Sheet] = {}
        self._add_comparisons(engine)
        self._add_results(engine)
        # Networks and items describe the current data only. Events have no values to disagree about.
        if self.runs.is_current and self.dataset.edges:
            self._add_reach(engine)
        if self.runs.is_current and self.dataset.ratings and not self.dataset.events:
            self._add_items(engine)
        if self.runs.used:
            self.sheets["settings"] = tables.settings(self.runs.used)

    def _add_comparisons(self, engine: Engine) -> None:
        asked = questions(self.runs)
        self.answers: list[Answer] = []
        with progress("Comparing", len(asked)) as advance:
            for _, alike in groupby(asked, lambda question: (question.run, question.baseline_run)):
                self.answers += answer(engine, group := list(alike), [group[0].metric])
                advance(len(group))
        adjust(self.answers)
        self.comparisons: dict[str, list[list[Answer]]] = {}  # by topic, question and segment
        for question, answers in groupby(self.answers, lambda one: one.question):
            self.comparisons.setdefault(question.topic, []).append(list(answers))
        for topic, comparisons in self.comparisons.items():
            self.sheets[f"{topic}-by-segment"] = tables.differences(comparisons)
        if self.answers:
            self.sheets["tests"] = tables.tests(self.answers)

    def _add_results(self, engine: Engine) -> None:
        self.results: dict[StoredRun, Records] = {}
        self.overall: dict[StoredRun, Records] = {}  # the results of the widest segment
        for run in self.runs.used:
            query = "evaluate/lists/results" if run is self.runs.lists else "report/results"
            self.results[run] = engine.records(sql(query, run_ids=[run.id]))
            self.overall[run] = [row for row in self.results[run] if row["segment"] == run.widest_segment]
        self.lowest_errors: dict[StoredRun, Records] = {}
        for run in self.runs.ratings:
            lowest = sql("report/lowest_error", run_id=run.id, segment_bit=run.segments[run.widest_segment])
            self.lowest_errors[run] = engine.records(lowest)
            self.sheets[f"run-{run.id}-errors"] = Sheet.of(self.overall[run], "method", *ERRORS)
            for metric in ("mae", "coverage"):
                self.sheets[f"run-{run.id}-{metric}-by-segment"] = tables.by_segment(run, self.results[run], metric)
        self.horizons = [row for run in self.runs.sweep for row in self.overall[run]]
        if self.horizons:
            self.sheets["horizons"] = Sheet.of(self.horizons, "method", "horizon", *ERRORS)
        if lists := self.runs.lists:
            columns = ("method", "ndcg", "recall", "catalogue_coverage")
            self.sheets[f"run-{lists.id}-lists"] = Sheet.of(self.overall[lists], *columns)

    def _add_reach(self, engine: Engine) -> None:
        self.network_settings = StoredNetworks.read(engine).settings
        rows = engine.records(sql("networks/reach"))
        self.reach = {network: list(hops) for network, hops in groupby(rows, lambda row: row["network"])}
        if rows:
            self.sheets["reach"] = Sheet.of(rows)

    def _add_items(self, engine: Engine) -> None:
        chosen = {field.name: run[field.name] for run in self.runs.ratings[:1] for field in fields(SegmentSettings)}
        self.item_settings = SegmentSettings(**chosen)
        with stage(engine) as scope:
            facts = scope.table("data/facts/items", ratings=STORED_RATINGS)
            given = {"item_facts": facts, "settings": self.item_settings}
            members = sql("evaluate/segments/controversial_items", **given)
            self.cells = engine.records(sql("report/item_cells", **given, controversial=members, dataset=self.dataset))
            disputed = engine.table(with_titles(engine, sql("report/disputed_items", **given)))
        self.sheets["disputed-items"] = Sheet(disputed.columns, disputed.rows)
