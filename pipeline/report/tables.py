"""The report's tables: as the page shows them, and as Markdown, CSV and LaTeX."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..core.formats import Format, Stream, cell, show
from ..data.guard import guarded_text
from .answers import Answer
from .stored_runs import SAME_DATA, StoredRun

Records = Sequence[dict[str, Any]]
EXPORTS = {"md": Format.markdown, "csv": Format.csv, "tex": Format.latex}
SHARES = {"coverage", "catalogue_coverage", "filled"}


@dataclass(frozen=True)
class Sheet:
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    classes: Mapping[tuple[int, str], str] = field(default_factory=dict)  # from page.css, by row number and column
    shares: bool = False  # every number is one

    @classmethod
    def of(cls, records: Records, *columns: str) -> "Sheet":
        """These columns or else all, without those that are empty."""
        filled = [name for name in columns or records[0] if any(record[name] is not None for record in records)]
        return cls(filled, [[record[name] for name in filled] for record in records])

    @cached_property
    def numeric(self) -> list[bool]:
        return [not any(isinstance(value, str) for value in column) for column in zip(*self.rows, strict=True)]

    def text(self, value: object, column: str) -> str:
        if isinstance(value, float) and (self.shares or column in SHARES):
            return f"{value:.1%}"
        if isinstance(value, float) and column in ("p_value", "adjusted_p") and value < 0.0001:
            return "<0.0001"
        return cell(value)

    @cached_property
    def exports(self) -> dict[str, str]:
        """By the file's ending."""
        texts, table = {}, [self.columns, *self.rows]
        guarded = [[guarded_text(value) if isinstance(value, str) else value for value in row] for row in table]
        for ending, format in EXPORTS.items():
            columns, *rows = guarded if format == Format.csv else table
            show(Stream(columns, rows), format, written := io.StringIO())
            texts[ending] = written.getvalue()
        return texts


def by_segment(run: StoredRun, results: Records, metric: str) -> Sheet:
    """Methods down and segments across."""
    known = [row for row in results if row[metric] is not None]
    segments = list(dict.fromkeys(row["segment"] for row in known))
    values = {(row["method"], row["segment"]): row[metric] for row in known}
    rows = [[method, *(values.get((method, segment)) for segment in segments)] for method in run.methods]
    shades = {(row["position"] - 1, row["segment"]): f"shade-{row[f'{metric}_shade']:.0f}" for row in known}
    return Sheet(["method", *segments], rows, shades, metric in SHARES)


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
        judged = {"adjusted_p": one.adjusted_p if one.is_tested else None, "verdict": one.verdict}
        return {**asked, "shared": one.found.shared, "users": one.users, **one.figures(), **judged}

    return Sheet.of([record(one) for one in answers])


def settings(runs: Sequence[StoredRun]) -> Sheet:
    def shown(run: StoredRun, name: str) -> str | None:
        match name, run[name]:
            case _, None:
                return None
            case "methods", _:
                return str(len(run.methods))
            case "data_fingerprint", digest:
                return str(digest[:12])
            case "started_at", time:
                return f"{time:%Y-%m-%d %H:%M} UTC"
            case _, float(number):
                return f"{round(number, 1) if name.endswith('seconds') else number:.6g}"
        return str(run[name]).replace(",", ", ")

    names = [name for name in runs[0].settings if name not in SAME_DATA and any(run[name] is not None for run in runs)]
    rows = [[name, *(shown(run, name) for run in runs)] for name in names]
    return Sheet(["setting", *(f"run {run.id}" for run in runs)], rows)
