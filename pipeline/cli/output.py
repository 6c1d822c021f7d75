"""Writes rows as text: a table, CSV, JSON, Markdown or LaTeX."""

import csv
import json
import math
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from itertools import chain, count, islice
from typing import Any, TextIO

from ..core.console import note, printable

TABLE_ROWS = 1000
_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"} | {
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    **{character: f"\\{character}" for character in "&%$#_{}"},
}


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
    def of(cls, records: Iterable[dict[str, Any]], columns: Sequence[str]) -> "Stream":
        return cls(columns, [[record[column] for column in columns] for record in records])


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


def cell(value: object, rounded: bool = True) -> str:
    """A value for people to read. CSV and JSON keep every digit."""
    if value is None:
        return ""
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


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal)


def _table(stream: Stream) -> Iterator[str]:
    from rich.cells import cell_len

    rows = list(islice(stream.rows, TABLE_ROWS + 1))
    cells = [[cell(value, stream.rounded) for value in row] for row in [stream.columns, *rows[:TABLE_ROWS]]]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    numeric = [any(_is_number(row[place]) for row in rows) for place in range(len(widths))]
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        gaps = [" " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)]
        padded = zip(row, gaps, numeric, strict=True)
        yield "  ".join(gap + text if right else text + gap for text, gap, right in padded).rstrip()
    if len(rows) > TABLE_ROWS:
        note(f"These are the first {TABLE_ROWS:,} rows. For all, use --format csv or `trustrec export`.")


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


def _markdown(stream: Stream) -> Iterator[str]:
    def line(row: Sequence[object]) -> str:
        # An underscore inside a word is plain text already.
        escaped = (re.sub(r"[\\`*\[\]<>|&~$]|\b_|_\b", r"\\\g<0>", cell(value, stream.rounded)) for value in row)
        return f"| {' | '.join(escaped)} |"

    yield line(stream.columns)
    yield line(["---"] * len(stream.columns))
    yield from map(line, stream.rows)


def _latex(stream: Stream) -> Iterator[str]:
    def line(row: Sequence[object]) -> str:
        return " & ".join(cell(value, stream.rounded).translate(str.maketrans(_LATEX)) for value in row) + r" \\"

    rows = list(stream.rows)
    sides = ("r" if any(_is_number(row[place]) for row in rows) else "l" for place in range(len(stream.columns)))
    yield from (rf"\begin{{tabular}}{{{''.join(sides)}}}", r"\hline", line(stream.columns), r"\hline")
    yield from map(line, rows)
    yield from (r"\hline", r"\end{tabular}")
