"""Gathers what the page shows, a section at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from itertools import chain, groupby
from typing import Any

from markupsafe import Markup

from ..core.settings import SegmentSettings
from ..data.dataset import Dataset
from ..db.engine import Engine
from ..db.scope import stage
from ..db.templates import sql
from ..networks.building import StoredNetworks
from . import charts, findings, tables
from .answers import Answer, answer
from .findings import Finding, protocol, segment_name
from .questions import Topic, questions, swept_methods
from .selection import Selection, propagating
from .stored_runs import StoredRun
from .tables import Sheet

GRID_CELLS = 40
MOST_CONTESTS = 4
TOPIC_TITLES = {
    Topic.trust: "What trust adds",
    Topic.distrust: "What distrust adds",
    Topic.horizon: "What further hops add",
    Topic.lists: "What the network adds to lists",
    Topic.other: "Other methods",
}
ERRORS = ["mae", "coverage", "filled", "rmse", "bias", "mae_spread"]


@dataclass(frozen=True)
class Block:
    """A heading and a note over findings, or over charts and tables."""

    heading: str = ""
    note: str = ""
    findings: Sequence[Finding] = ()
    charts: Sequence[Markup] = ()
    sheet: Sheet | None = None
    folded: bool = False


@dataclass
class Contents:
    """Making one runs the comparisons."""

    engine: Engine
    selection: Selection
    dataset: Dataset
    answers: list[Answer] = field(init=False)

    def __post_init__(self) -> None:
        self.answers = answer(self.engine, questions(self.selection))
        self._results = cache(lambda run: self.engine.records(sql("evaluate/ratings/results", run_ids=[run.id])))

    def summaries(self) -> Iterator[Finding]:
        edges = {Topic.trust: self.dataset.trust_edges, Topic.distrust: self.dataset.distrust_edges}
        for topic in findings.SUBJECTS:
            answers, undecided = list(chain(*self._about(topic))), f"Cannot tell whether {topic} helps"
            if self.selection.is_current and edges.get(topic) == 0:
                yield Finding(undecided, [f"No {topic} is loaded. Load some with trustrec load --{topic} FILE."])
            elif answers:
                yield findings.summary(topic, answers)
            elif topic in edges:
                yield Finding(undecided, [self._why_unasked(topic)])
        notable = [answers for answers in self._about(Topic.other) if answers[0].question.is_notable]
        yield from map(findings.contest, notable[:MOST_CONTESTS])

    def lowest_errors(self) -> list[str]:
        return [text for run in self.selection.ratings if (text := findings.lowest_error(run, self._overall(run)))]

    def sections(self) -> dict[str, list[Block]]:
        sections = {
            "Comparisons": self._comparisons(),
            "Error and coverage": self._errors(),
            "Segments": self._segments(),
            "Horizon": self._horizon(),
            "Lists": self._lists(),
            "Reach and conflicts": self._reach(),
            "Items": self._items(),
            "Settings": self._settings(),
        }
        return {title: found for title, blocks in sections.items() if (found := list(blocks))}

    def _why_unasked(self, topic: Topic) -> str:
        if not self.selection.ratings:
            return "No ratings have been predicted yet. Run trustrec predict."
        if not any(run["has_predictions"] for run in self.selection.ratings):
            return "The tests need the predictions themselves. Predict again without --no-predictions."
        return (
            f"No run kept the predictions of a method with {topic} beside the same method without it. "
            "The default line-up of trustrec predict has such pairs."
        )

    def _overall(self, run: StoredRun) -> list[dict[str, Any]]:
        return [row for row in self._results(run) if row["segment"] == run.widest_segment]

    def _about(self, topic: Topic) -> list[list[Answer]]:
        """By question, and then by segment."""
        by_question = groupby(self.answers, lambda one: one.question)
        return [list(answers) for question, answers in by_question if question.topic == topic]

    def _comparisons(self) -> Iterator[Block]:
        for topic, title in TOPIC_TITLES.items():
            if comparisons := self._about(topic):
                metric = "NDCG" if topic == Topic.lists else "MAE"
                note = (
                    f"The change in {metric}. Blue is a clear gain and orange a clear loss. "
                    "Grey could be chance, and an empty cell has too few users."
                )
                yield Block(title, note, sheet=tables.differences(topic, comparisons))
                yield Block("In words", findings=list(map(findings.detail, comparisons)), folded=True)
        if self.answers:
            yield Block("Every test, with its interval and p-values", sheet=tables.tests(self.answers), folded=True)

    def _errors(self) -> Iterator[Block]:
        for run in self.selection.ratings:
            results = self._overall(run)
            note = (
                f"Scored on {segment_name(run.widest_segment, of_ratings=True)}: {results[0]['ratings']:,} hidden. "
                "Each MAE covers only what its method predicts, so a low coverage can flatter it."
            )
            if run["fallback"]:
                note += f" {run['fallback']} fills in where a method has no prediction; “filled” is that share."
            drawn = [charts.error_against_coverage(results)] if any(row["predicted"] for row in results) else []
            sheet = Sheet.of(f"run-{run.id}-errors", results, ["method", *ERRORS])
            yield Block(_heading(run), note, charts=drawn, sheet=sheet)

    def _segments(self) -> Iterator[Block]:
        for run in self.selection.ratings:
            results = self._results(run)
            note = "MAE of each method by segment. Within a column, darker is lower. Coverage differs here too."
            if empty := dict.fromkeys(segment_name(row["segment"]) for row in results if not row["ratings"]):
                note += f" No hidden rating falls under {findings.listing(empty)}."
            yield Block(_heading(run), note, sheet=tables.by_segment(run, results, "mae"))
            yield Block("Coverage by segment", sheet=tables.by_segment(run, results, "coverage"), folded=True)

    def _horizon(self) -> Iterator[Block]:
        if sweep := self.selection.sweep:
            results = [row for run in sweep for row in self._overall(run)]
            note = (
                f"Runs {findings.listing(str(run.id) for run in sweep)} ({protocol(sweep[0])}), on "
                f"{segment_name(sweep[0].widest_segment, of_ratings=True)}. Each MAE covers what is predicted at that "
                "horizon, so it can rise merely because harder ratings come within reach."
            )
            methods = swept_methods(sweep[0])
            yield Block(note=note, charts=[charts.by_horizon(results, methods, name) for name in ("mae", "coverage")])
            sheet = Sheet.of("horizons", results, ["method", "horizon", *ERRORS])
            yield Block("Every method at every horizon", sheet=sheet, folded=True)
        elif self.selection.is_current and self.dataset.edges:
            yield Block(note="To see the effect of the horizon, run trustrec predict --horizon 1,2,3.")

    def _lists(self) -> Iterator[Block]:
        if run := self.selection.lists:
            rows = self.engine.records(sql("evaluate/lists/results", run_ids=[run.id]))
            results = [row for row in rows if row["segment"] == run.widest_segment]
            columns = ["method", "ndcg", "recall", "catalogue_coverage"]
            note = (
                f"Lists of {run['top']} items, scored against {segment_name(run.widest_segment, of_ratings=True)} "
                "that are hidden. One in the top quarter of the scale makes an item relevant."
            )
            sheet = Sheet.of(f"run-{run.id}-lists", results, columns)
            yield Block(_heading(run), note, charts=[charts.lists(results, run["top"])], sheet=sheet)
        elif self.selection.is_current and self.dataset.edges:
            yield Block(note="To see whether the network helps top-N lists, run trustrec predict --top 10.")

    def _reach(self) -> Iterator[Block]:
        if not (self.selection.is_current and self.dataset.edges):
            return
        table, settings = self.engine.table(sql("networks/reach")), StoredNetworks.read(self.engine).settings
        if not (rows := table.records()):
            yield Block(note="No stored network reaches anyone. trustrec propagate stores them.")
            return
        networks = {row["network"]: [r for r in rows if r["network"] == row["network"]] for row in rows}
        note = f"The stored networks, at horizon {settings.horizon}."
        if signed := networks.get("signed"):
            dropped = sum(row["dropped"] for row in signed)
            reached = dropped + sum(row["trusted"] + row["distrusted"] for row in signed)
            note += (
                f" Conflicts drop {dropped:,} of the {reached:,} pairs that signed reaches, "
                f"under the rule “{settings.conflicts}”."
            )
        drawn = [name for name in networks if name != "debugged" and any(r["trusted"] for r in networks[name])]
        yield Block(note=note, charts=[charts.reach(name, networks[name]) for name in drawn])
        yield Block("Pairs per hop", sheet=Sheet("reach", table.columns, table.rows), folded=True)

    def _items(self) -> Iterator[Block]:
        if not (self.selection.is_current and self.dataset.ratings):
            return
        run = next(iter(self.selection.ratings), None)
        settings = SegmentSettings(**{f.name: run[f.name] for f in fields(SegmentSettings)} if run else {})
        widest = (self.dataset.scale_max - self.dataset.scale_min) / 2 or 1
        with stage(self.engine) as scope:
            facts = scope.table("data/facts/items", ratings="_store.ratings")
            given = {"item_facts": facts, "settings": settings}
            members = sql("evaluate/segments/controversial_items", **given)
            grid = sql("report/item_cells", **given, controversial=members, widest_stddev=widest, cells=GRID_CELLS)
            cells = self.engine.records(grid)
            disputed = self.engine.table(sql("report/disputed_items", **given))
        controversial = sum(cell["items"] for cell in cells if cell["kind"] == "controversial")
        note = (
            f"Controversial items: {controversial:,} of {sum(cell['items'] for cell in cells):,}. They have "
            f"{settings.min_ratings} ratings or more, a standard deviation of at least {settings.min_stddev:g}, and a "
            f"disagreement of at least {settings.min_disagreement:g}: the share of their ratings outside the two most "
            "used adjacent levels. A larger dot stands for more items, and the table lists the most disputed."
        )
        sheet = Sheet("disputed-items", disputed.columns, disputed.rows)
        yield Block(note=note, charts=[charts.items(cells, settings)], sheet=sheet)

    def _settings(self) -> Iterator[Block]:
        if used := self.selection.used:
            others = [str(run.id) for run in reversed(self.selection.runs) if run not in used]
            note = f"Left out for newer ones: run {findings.listing(others)}. --run picks any." if others else ""
            yield Block(note=note, sheet=tables.settings(used[::-1]))


def _heading(run: StoredRun) -> str:
    return f"Run {run.id}: {protocol(run)}" + (f", horizon {run['horizon']}" if propagating(run.methods) else "")
