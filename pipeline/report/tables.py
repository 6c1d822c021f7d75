"""The report's tables: as the page shows them, and as Markdown, CSV and LaTeX."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..core.formats import Format, Stream, cell, latex_table, latex_text, show
from ..data.guard import guarded_text
from .answers import Answer
from .stored_runs import SAME_DATA, Records, StoredRun

SHARES = {"coverage", "catalogue_coverage", "filled"}
ACRONYMS = {"mae", "rmse", "ndcg", "auc", "f1"}
BEST = {"mae": min, "rmse": min, "ndcg": max, "recall": max, "auc": max, "macro_f1": max}
# By a cell's class: its mark in LaTeX, and what that means.
MARKS = {
    "helps": ("*", "a clear gain"),
    "hurts": (r"\dagger", "a clear loss"),
    "mixed": (r"\ddagger", "metrics disagree"),
}


@dataclass(frozen=True)
class Sheet:
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    classes: Mapping[tuple[int, str], str] = field(default_factory=dict)  # from page.css, by row number and column
    metric: str = ""  # of every number, where the columns are segments
    gains: Sequence[str] = ()  # the columns that hold relative changes
    baseline: str | None = None  # what the marks refer to, where the rows do not say

    @classmethod
    def of(cls, records: Records, *columns: str, **details: Any) -> Sheet:
        """These columns or else all, without those that are empty."""
        filled = [name for name in columns or records[0] if any(row.get(name) is not None for row in records)]
        return cls(filled, [[record[name] for name in filled] for record in records], **details)

    @cached_property
    def numeric(self) -> list[bool]:
        return [not any(isinstance(value, str) for value in column) for column in zip(*self.rows, strict=True)]

    @cached_property
    def best(self) -> dict[str, str]:
        """As text, so that values which read the same are both the best."""
        columns = zip(self.columns, self.numeric, zip(*self.rows, strict=True), strict=False)
        return {
            name: self.text(pick((value for value in values if value is not None), default=None), name)
            for name, is_numeric, values in columns
            if is_numeric and (pick := BEST.get(self.metric or name)) and len(values) > 1
        }

    def text(self, value: object, column: str) -> str:
        if isinstance(value, float) and column in self.gains:
            return f"{value:+z.2%}"
        if isinstance(value, float) and (self.metric or column) in SHARES:
            return f"{value:.1%}"
        return cell(value, column=column)

    @cached_property
    def exports(self) -> dict[str, str]:
        """By the file's ending."""
        table = [self.columns, *self.rows]
        columns, *rows = [[guarded_text(value) if isinstance(value, str) else value for value in row] for row in table]
        show(Stream(self.columns, self.rows), Format.markdown, markdown := io.StringIO())
        show(Stream(columns, rows), Format.csv, csv := io.StringIO())
        return {"md": markdown.getvalue(), "csv": csv.getvalue(), "tex": self._latex()}

    def _latex(self) -> str:
        def written(number: int, column: str, value: object) -> str:
            text = latex_text(plain := self.text(value, column))
            text = rf"\textbf{{{text}}}" if plain and plain == self.best.get(column) else text
            mark = MARKS.get(self.classes.get((number, column), ""))
            return rf"{text}\rlap{{$^{{{mark[0]}}}$}}" if mark else text

        # A word to a line keeps a table of many segments narrow.
        names = ([word.upper() if word in ACRONYMS else word for word in name.split("_")] for name in self.columns)
        words = (r"\\".join(rf"\strut {latex_text(word)}" for word in name) for name in names)
        header = [rf"\shortstack[{'lr'[right]}]{{{text}}}" for text, right in zip(words, self.numeric, strict=False)]
        rows = [[written(n, *one) for one in zip(self.columns, row, strict=True)] for n, row in enumerate(self.rows)]
        legend = "; ".join(
            f"$^{{{mark}}}$ {says}" for name, (mark, says) in MARKS.items() if name in self.classes.values()
        )
        against = f", against {latex_text(self.baseline)}" if self.baseline else ""
        against += " on the ratings that both predict" * ("mae" in self.columns)
        footnote = rf"{{\noindent\footnotesize {legend}{against} ($p < 0.05$ after Holm's correction).\par}}" + "\n"
        return f"{latex_table(header, rows, self.numeric)}\n{footnote if legend else ''}"


def by_segment(run: StoredRun, results: Records, metric: str) -> Sheet:
    """Methods down and segments across."""
    known = [row for row in results if row[metric] is not None and row["segment"] not in run.twins]
    segments = list(dict.fromkeys(row["segment"] for row in known))
    values = {(row["method"], row["segment"]): row[metric] for row in known}
    rows = [[method, *(values.get((method, segment)) for segment in segments)] for method in run.methods]
    shades = {(row["position"] - 1, row["segment"]): f"shade-{row[f'{metric}_shade']:.0f}" for row in known}
    return Sheet(["method", *segments], rows, shades, metric)


def differences(comparisons: Sequence[Sequence[Answer]]) -> Sheet:
    """Comparisons down and segments across, with the findings marked."""
    segments = list(dict.fromkeys(one.segment for answers in comparisons for one in answers if one.found.cases))
    rows = []
    verdicts: dict[tuple[int, str], str] = {}
    for number, answers in enumerate(comparisons):
        values = {one.segment: one.difference for one in answers if one.verdict != "untested"}
        rows.append([str(answers[0].question), *map(values.get, segments)])
        verdicts |= {(number, one.segment): one.verdict for one in answers}
    return Sheet(["comparison", *segments], rows, verdicts)


def tests(answers: Sequence[Answer]) -> Sheet:
    def record(one: Answer) -> dict[str, Any]:
        asked = {"comparison": str(one.question), "run": one.question.run.id, "segment": one.segment}
        sizes = {"shared": one.found.shared, "users": one.users, "items": one.items}
        judged = {"adjusted_p": one.adjusted_p if one.is_tested else None, "verdict": one.verdict}
        return {**asked, **sizes, "metric": one.metric, **one.figures(), **judged}

    return Sheet.of([record(one) for one in answers])


def verdicts(rows: Records) -> Sheet:
    gains = ("gain", "low", "high", "shuffled_gain")
    columns = ("task", "question", "segment", "verdict", *gains, "adjusted_p", "users", "items")
    return Sheet.of(rows, *columns, gains=gains)


def settings(runs: Sequence[StoredRun]) -> Sheet:
    def shown(run: StoredRun, name: str) -> str | None:
        match name, run.settings.get(name):
            case _, None:
                return None
            case "methods", _:
                return str(len(run.methods))
            case "data_fingerprint" | "test_fingerprint", digest:
                return str(digest[:12])
            case "started_at", time:
                return f"{time:%Y-%m-%d %H:%M} UTC"
            case _, float(number):
                return f"{round(number, 1) if name.endswith('seconds') else number:.6g}"
        return str(run[name]).replace(",", ", ")

    names = dict.fromkeys(name for run in runs for name in run.settings if name not in SAME_DATA)
    rows = [[name, *cells] for name in names if any(cells := [shown(run, name) for run in runs])]
    return Sheet(["setting", *(f"run {run.id}" for run in runs)], rows)
