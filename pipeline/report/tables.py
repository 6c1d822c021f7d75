"""The report's tables: as the page shows them, and as Markdown, CSV and LaTeX."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..core.formats import Format, Stream, cell, show
from ..data.exporting.guard import guarded_text
from .answers import Answer, Verdict
from .stored_runs import StoredRun

Records = Sequence[dict[str, Any]]
EXPORTS = {"md": Format.markdown, "csv": Format.csv, "tex": Format.latex}
SHARES = {"coverage", "user_coverage", "catalogue_coverage", "filled", "only_a", "only_b"}
SHADES = 5


@dataclass(frozen=True)
class Sheet:
    name: str  # of its files
    columns: Sequence[str]
    rows: Sequence[Sequence[Any]]
    classes: Mapping[tuple[int, int], str] = field(default_factory=dict)  # from page.css, by row and column
    shares: bool = False  # every number is one

    @classmethod
    def of(cls, name: str, records: Records, columns: Sequence[str]) -> "Sheet":
        """Leaves out the columns that are empty."""
        filled = [column for column in columns if any(record[column] is not None for record in records)]
        return cls(name, filled, [[record[column] for column in filled] for record in records])

    @cached_property
    def numeric(self) -> set[int]:
        """The places of the columns without text."""
        return {place for place in range(len(self.columns)) if not any(isinstance(r[place], str) for r in self.rows)}

    def text(self, value: object, place: int) -> str:
        if isinstance(value, float) and (self.shares or self.columns[place] in SHARES):
            return f"{value:.1%}"
        if isinstance(value, float) and self.columns[place] in ("p_value", "adjusted_p") and value < 0.0001:
            return "<0.0001"
        return cell(value)

    @cached_property
    def exports(self) -> dict[str, str]:
        """By the file's ending."""
        texts, table = {}, [self.columns, *self.rows]
        guarded = [[guarded_text(value) if isinstance(value, str) else value for value in row] for row in table]
        for ending, format in EXPORTS.items():
            columns, *rows = guarded if format == Format.csv else table
            written = io.StringIO()
            show(Stream(columns, rows), format, written)
            texts[ending] = written.getvalue()
        return texts


def by_segment(run: StoredRun, results: Records, metric: str) -> Sheet:
    """Methods down and segments across. Darker is better, within a column."""
    values = {(row["method"], row["segment"]): row[metric] for row in results}
    segments = [name for name in run.segments if any(values[method, name] is not None for method in run.methods)]
    classes = {}
    for column, segment in enumerate(segments, 1):
        present = [value for method in run.methods if (value := values[method, segment]) is not None]
        for row, method in enumerate(run.methods):
            if (value := values[method, segment]) is not None:
                beaten = sum(other > value if metric == "mae" else other < value for other in present)
                classes[row, column] = f"shade-{SHADES * beaten // len(present)}"
    rows = [[method, *(values[method, segment] for segment in segments)] for method in run.methods]
    return Sheet(f"run-{run.id}-{metric}-by-segment", ["method", *segments], rows, classes, metric in SHARES)


def differences(name: str, comparisons: Sequence[Sequence[Answer]]) -> Sheet:
    """Comparisons down and segments across, with the findings marked."""
    segments = list(dict.fromkeys(one.segment for answers in comparisons for one in answers if one.difference.cases))
    rows = []
    classes: dict[tuple[int, int], str] = {}
    for row, answers in enumerate(comparisons):
        tested = {answer.segment: answer for answer in answers if answer.verdict != Verdict.untested}
        rows.append(
            [answers[0].question.label, *(tested[s].difference.value if s in tested else None for s in segments)]
        )
        classes |= {(row, column): tested[s].verdict for column, s in enumerate(segments, 1) if s in tested}
    return Sheet(f"{name}-by-segment", ["comparison", *segments], rows, classes)


def tests(answers: Sequence[Answer]) -> Sheet:
    records = [
        {
            "comparison": answer.question.label,
            "run": answer.question.run.id,
            "segment": answer.segment,
            "shared": answer.difference.shared,
            "users": answer.difference.users,
            "difference": answer.difference.value if answer.difference.shared else None,
            "low": answer.difference.interval[0],
            "high": answer.difference.interval[1],
            "p_value": answer.difference.p_value,
            "adjusted_p": answer.adjusted_p,
            "verdict": str(answer.verdict),
        }
        for answer in answers
    ]
    return Sheet.of("tests", records, list(records[0]))


def settings(runs: Sequence[StoredRun]) -> Sheet:
    def shown(value: object) -> str | None:
        if isinstance(value, float):
            return f"{value:.6g}"
        return None if value is None else str(value).replace(",", ", ")

    hidden = ("run_id", "ratings_fingerprint", "edges_fingerprint")
    names = [name for name in runs[0].settings if name not in hidden and any(run[name] is not None for run in runs)]
    brief = [
        run.settings
        | {"methods": len(run.methods), "data_fingerprint": run["data_fingerprint"][:12]}
        | {"started_at": f"{run['started_at']:%Y-%m-%d %H:%M} UTC"}
        | {name: round(run[name], 1) for name in ("seconds", "network_seconds")}
        for run in runs
    ]
    rows = [[name, *(shown(run[name]) for run in brief)] for name in names]
    return Sheet("settings", ["setting", *(f"run {run.id}" for run in runs)], rows)
