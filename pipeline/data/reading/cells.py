"""Every source is presented in one form: to SQL as text cells below its header, and to Python as its first rows."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ...db import Query, Scope, duckdb_only, sql
from ..guard import NUMBER_OR_TIME
from .header import ROW_COUNT, RULE, Rows
from .shapes import FLAGS, MISSING, is_value, plain_name, words
from .times import TimeStyle, time_style

SAMPLE_ROWS = 2000
# Each slow check of a cell runs only if the file holds its mark somewhere. "é" stands for anything but ASCII.
MARKS = frozenset(['"', "'", " ", "\t", "\0", "N", "#", "%", "+", "\\", ".0", "é"])
# What pandas, R, Spark and DuckDB call the columns that have no names.
DEFAULT_NAME = re.compile(r"(V|X|_c|column)?\d\d?|")


@dataclass(frozen=True, eq=False)
class Column:
    """What the first rows show of one column."""

    index: int
    name: str  # empty if it has none that says anything
    cells: list[str]

    def __str__(self) -> str:
        return repr(self.name) if self.name else f"column {self.index + 1}"

    @cached_property
    def values(self) -> list[str]:
        return [cell for cell in dict.fromkeys(map(str.lower, self.cells)) if cell]

    @cached_property
    def time(self) -> TimeStyle:
        return time_style([value for value in self.values if value not in MISSING])

    @property
    def is_numeric(self) -> bool:
        """Whether it could be a rating or a weight, unlike remarks."""
        filled = [cell.lower() for cell in self.cells if cell]
        return 2 * sum(is_value(cell.split()[0]) or cell in FLAGS for cell in filled) >= len(filled) > 0

    @property
    def is_flags(self) -> bool:
        return bool(self.values) and set(self.values) <= set(FLAGS)

    @property
    def is_whole(self) -> bool:
        """If so, the id 11.0 is 11."""
        return all(re.fullmatch(r"(0|[1-9]\d*)(\.0+)?", value) for value in self.values)

    @property
    def is_row_number(self) -> bool:
        """As pandas and R write them."""
        return plain_name(self.name) == "indexlevel0" or (self.index == 0 and plain_name(self.name) == "unnamed0")

    @property
    def may_be_value(self) -> bool:
        is_key = words(self.name)[-1:] in (["id"], ["key"], ["index"], ["rowid"]) or self.is_row_number
        return self.is_numeric and not is_key and not self.time.is_sure


@dataclass(frozen=True)
class Cells:
    label: str
    form: str
    header: list[str]  # empty where a column has no name
    top: Rows  # the first rows below the header
    relation: Query  # c0, c1, ..., and two more to catch a row that is too long. A cell that a row lacks is NULL.
    typed: Query | None = None  # the same columns with the source's own types, if it has any
    not_text: tuple[int, ...] = ()  # columns of numbers or times, which have nothing to trim
    numbered: bool = False  # Spark keeps no order, so there each row brings its `line`
    separator: str = ""  # Only text has one, and with it lines and comments.
    quoted: bool = False
    marks: frozenset[str] = MARKS
    copy: Path | None = None  # the local file that `relation` reads
    from_text: bool = False  # also through a query
    decimal_comma: bool = False
    doubtful_word: str = ""  # where the encoding is a guess, a word by which to judge it
    symmetric: bool = False
    origin: str = "file"  # what a query in a message selects from, to get these rows
    paths: tuple[Path, ...] = ()

    @cached_property
    def names(self) -> list[str]:
        names = [""] * self.width if all(map(DEFAULT_NAME.fullmatch, self.header)) else self.header
        return ["Unnamed: 0", *names[1:]] if any(self.header) and not self.header[0] else names

    @cached_property
    def columns(self) -> list[Column]:
        rows = [row + [""] * (self.width - len(row)) for row in self.top.values()]
        return [Column(index, name, [row[index] for row in rows]) for index, name in enumerate(self.names)]

    @property
    def width(self) -> int:
        return len(self.header)

    @property
    def first_row(self) -> list[str]:
        return [column.cells[0] for column in self.columns]

    @property
    def first_line(self) -> int:
        return min(self.top, default=0)

    @property
    def is_ragged(self) -> bool:
        """Whether it has no header, and many rows are of another length than most."""
        uneven = sum(len(row) < self.width or any(row[self.width :]) for row in self.top.values())
        return not any(self.header) and uneven > max(1, len(self.top) / 5)

    def lines(self, least_width: int, skip: int = 0) -> Query:
        """The cells, with what is no row of the table marked as such."""
        other, last = ["", *self.names][-2:]
        rows = self.relation.bind(skip=skip) if skip else self.relation
        settings = {"has_header": bool(self.separator and other and last), "table_end": f"{RULE}|{ROW_COUNT}"}
        marked = sql("data/reading/marked", rows=rows, cells=self, least_width=least_width, **settings)
        return marked.bind(other_name=other, last_name=last)


def from_relation(scope: Scope, label: str, form: str, rows: Query, names: list[str] | None = None) -> Cells:
    """A table that DuckDB reads by itself."""
    own_names, types = zip(*duckdb_only(scope.engine, form).types(rows), strict=True)
    relation = sql("data/reading/cells", rows=rows, types=types, numbered=False)
    top = scope.engine.table(sql("data/reading/sample", cells=relation, width=len(types), most=SAMPLE_ROWS)).rows
    not_text = tuple(index for index, kind in enumerate(types) if NUMBER_OR_TIME.fullmatch(kind))
    return Cells(label, form, names or list(own_names), as_rows(top), relation, rows, not_text)


def as_text(value: Any) -> str:
    """As cells.sql writes it. A sheet has only floats, so a whole one loses its point."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value)) if abs(value) < 1e15 else f"{value:.15E}"
    if isinstance(value, bytes):
        text = value.decode(errors="backslashreplace")
        is_plain = text.isprintable() and unicodedata.is_normalized("NFC", text) and not re.search(r"\\|^ | $", text)
        return text if is_plain else f"\\x{value.hex()}"
    return "" if value is None else str(value)


def as_rows(rows: Iterable[Sequence[Any]]) -> Rows:
    return {number: [as_text(cell).strip() for cell in row] for number, row in enumerate(rows, 1)}
