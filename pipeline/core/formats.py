"""Writes rows as text: a table, CSV, JSON, Markdown or LaTeX."""

import csv
import json
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from functools import partial
from itertools import chain, count, islice
from typing import Any, Self, TextIO

lazy from tabulate import LATEX_ESCAPE_RULES, tabulate

from .console import note, printable
from .terms import call, option

TABLE_ROWS = 1000
LATEX_ROWS = 36
# What tabulate leaves unescaped. At the start of a row, LaTeX would read [ and * as part of the line break before.
_MORE_LATEX = {"|": r"\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}"}


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    markdown = "markdown"
    latex = "latex"


@dataclass(frozen=True)
class Stream:
    """Rows that may come only once."""

    columns: Sequence[str]
    rows: Iterable[Sequence[Any]]
    rounded: bool = True  # False for a user's own query, whose numbers may be years or ids

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    @classmethod
    def of(cls, records: Sequence[Mapping[str, Any]], columns: Sequence[str] | None = None) -> Self:
        columns = list(records[0] if columns is None else columns)
        return cls(columns, [tuple(record[column] for column in columns) for record in records])


def show(stream: Stream, format: Format = Format.table, file: TextIO | None = None) -> None:
    file = file or sys.stdout
    if format == Format.csv:
        writer = csv.writer(file, lineterminator="\n")
        field = (lambda value: printable(str(_flat(value)))) if file.isatty() else _flat
        for row in chain([stream.columns], stream.rows):
            writer.writerow([value if value is None or type(value) is float else field(value) for value in row])
        return
    lines = {Format.table: _table, Format.json: _json, Format.markdown: _markdown, Format.latex: _latex}
    file.writelines(f"{line}\n" for line in lines[format](stream))


def cell(value: object, rounded: bool = True, column: str = "") -> str:
    """A value for people to read. CSV and JSON keep every digit."""
    if value is None:
        return ""
    if isinstance(value, float) and rounded and column in ("p_value", "adjusted_p") and value < 0.0001:
        return "<0.0001"
    if isinstance(value, float):
        return f"{value:z.4f}" if rounded else f"{value:.{10 if abs(value) < 1e6 else 16}g}"
    if rounded and type(value) is int:
        return f"{value:,}"
    return printable(str(_flat(value)))


def _flat(value: object) -> object:
    """A list or a struct, as JSON."""
    return _as_json(value) if isinstance(value, list | tuple | dict) else value


def _as_json(value: object) -> str:
    # Only in its ASCII form does the json module escape every control character.
    text = json.dumps(_plain(value), default=str, ensure_ascii=False)
    return text if printable(text) == text else json.dumps(_plain(value), default=str)


def _plain(value: object) -> object:
    """JSON has no decimals, no infinity and no NaN, and its keys are text."""
    if isinstance(value, list | tuple):
        return [_plain(part) for part in value]
    if isinstance(value, dict):
        return {str(key): _plain(part) for key, part in value.items()}
    value = float(value) if isinstance(value, Decimal) else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _cells(stream: Stream, escape: Callable[[str], str] = str) -> tuple[list[list[str]], dict[str, Any]]:
    """The header and the rows as text, and the options under which tabulate takes that text as it is."""
    rows = list(stream.rows)
    numeric = {place for row in rows for place, value in enumerate(row) if isinstance(value, int | float | Decimal)}
    sides = ["right" if place in numeric else "left" for place in range(len(stream.columns))]
    cells = [
        [escape(cell(value, stream.rounded, name)) for value, name in zip(row, stream.columns, strict=True)]
        for row in [stream.columns, *rows]
    ]
    return cells, {"colalign": sides, "disable_numparse": True, "preserve_whitespace": True}


def _table(stream: Stream) -> Iterator[str]:
    rows = list(islice(stream.rows, TABLE_ROWS + 1))
    cells, options = _cells(replace(stream, rows=rows[:TABLE_ROWS]))
    # A header would widen its column by two. Without one, tabulate draws a rule above and below.
    rule, header, *lines, _ = tabulate(cells, **options).split("\n")
    yield from (header, rule, *lines)
    if len(rows) > TABLE_ROWS:
        note(f"These are the first {TABLE_ROWS:,} rows. For all, use {option('format', 'csv')} or {call('export')}.")


def _markdown(stream: Stream) -> Iterator[str]:
    # An underscore inside a word is plain text already.
    (header, *rows), options = _cells(stream, partial(re.compile(r"[\\`*\[\]<>|&~$]|\b_|_\b").sub, r"\\\g<0>"))
    yield tabulate(rows, header, "pipe", **options)


def _latex(stream: Stream) -> Iterator[str]:
    (header, *rows), options = _cells(stream, latex_text)
    yield latex_table(header, rows, [side == "right" for side in options["colalign"]])


def latex_text(text: str) -> str:
    return re.sub(r"^-(?=\d)", "$-$", text.translate(str.maketrans(LATEX_ESCAPE_RULES | _MORE_LATEX)))


def latex_table(header: Sequence[str], rows: Sequence[Sequence[str]], numeric: Sequence[bool]) -> str:
    """The cells are LaTeX already. A wide table shrinks to the line, and a long one comes in parts that fit a page."""
    sides = "".join("lr"[right] for right in numeric) or "l" * len(header)
    head, *body = (" & ".join(row) + r" \\" for row in [header, *rows])
    lines = [r"% Needs \usepackage{booktabs,graphicx}"]
    for start in range(0, len(body) or 1, LATEX_ROWS):
        lines += [r"\noindent\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"]
        lines += [rf"\begin{{tabular}}{{{sides}}}", r"\toprule", head, r"\midrule", *body[start : start + LATEX_ROWS]]
        lines += [r"\bottomrule", r"\end{tabular}}\par\smallskip"]
    return "\n".join(lines)


def _json(stream: Stream) -> Iterator[str]:
    names = _distinct(stream.columns)
    line, comma = "[", ""
    for row in stream.rows:
        yield line + comma
        line, comma = f"  {_as_json(dict(zip(names, row, strict=True)))}", ","
    yield line
    yield "]"


def _distinct(columns: Sequence[str]) -> list[str]:
    """A join may give two columns one name, and a JSON object would keep only the last."""
    names: list[str] = []
    for name in columns:
        numbered = (f"{name}_{number}" for number in count(1))
        names.append(next(other for other in numbered if other not in (*names, *columns)) if name in names else name)
    return names
