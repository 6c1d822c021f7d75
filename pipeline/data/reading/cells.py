"""Every source is presented to SQL in one form: as text cells, below its header."""

import csv
import glob
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ...db.engine import shape_of
from ...db.scope import Scope
from ...db.templates import Query, sql
from ..exporting.guard import NUMBER_OR_TIME
from .header import ROW_COUNT, RULE, SAMPLE_ROWS, Row, Sample, find_header
from .request import Request

# What makes a cell need a closer look. Text without one of them is spared that check. "é" is anything but ASCII.
MARKS = frozenset(['"', "'", " ", "\t", "\0", "N", "#", "%", "+", "\\", ".0", "é"])


@dataclass(frozen=True)
class Cells:
    label: str
    form: str
    sample: Sample
    relation: Query  # c0, c1, ..., and two more to catch a row that is too long. A cell that a row lacks is NULL.
    typed: Query | None = None  # the same columns with the source's own types, if it has any
    separator: str = ""  # Only text has one, and with it lines and comments.
    quoted: bool = False
    marks: frozenset[str] = MARKS
    copy: Path | None = None  # the local file that `relation` reads
    numbered: bool = False  # Spark keeps no order, so there each row brings its `line`
    from_text: bool = False  # also through a query
    decimal_comma: bool = False
    doubtful_word: str = ""  # where the encoding is a guess, a word by which to judge it
    symmetric: bool = False
    paths: tuple[Path, ...] = ()
    not_text: tuple[int, ...] = ()  # columns of numbers or times, which have nothing to trim

    def lines(self, least_width: int, skip: int = 0) -> Query:
        """The cells, with what is no row of the table marked as such."""
        other, last = ["", *self.sample.names][-2:]
        rows = self.relation.bind(skip=skip) if skip else self.relation
        settings = {"has_header": bool(self.separator and other and last), "table_end": f"{RULE}|{ROW_COUNT}"}
        marked = sql("data/reading/marked", rows=rows, cells=self, least_width=least_width, **settings)
        return marked.bind(other_name=other, last_name=last)


def from_relation(scope: Scope, label: str, form: str, rows: Query, names: list[str] | None = None) -> Cells:
    """A table that DuckDB reads by itself."""
    described = scope.engine.duck(form).execute(shape_of(rows)).description or []
    types = [str(column[1]) for column in described]
    relation = sql("data/reading/cells", rows=rows, types=types, numbered=False)
    top = scope.engine.table(sql("data/reading/sample", cells=relation, width=len(types), most=SAMPLE_ROWS)).rows
    sample = replace(Sample.of(names or [column[0] for column in described], as_rows(top)), first_line=min(1, len(top)))
    not_text = tuple(index for index, kind in enumerate(types) if NUMBER_OR_TIME.fullmatch(kind))
    return Cells(label, form, sample, relation, rows, not_text=not_text)


def from_rows(
    label: str, form: str, values: Iterable[Sequence[Any]], names: list[str] | None, request: Request, folder: Path
) -> Cells:
    """Streams a sheet or a database's result into a file. Without `names`, the header is among the rows."""
    rows = ([as_text(value) for value in row] for row in values)
    top = list(islice(rows, SAMPLE_ROWS))
    sample = Sample.of(names, as_rows(top)) if names else find_header(as_rows(top), request)
    with (path := folder / "cells.csv").open("w", encoding="utf-8", newline="") as copy:
        writer = csv.writer(copy, lineterminator="\n", quoting=csv.QUOTE_ALL)
        writer.writerows(row[: sample.width] for row in chain(top[sample.first_line - 1 :], rows))
    return Cells(label, form, sample, read_copy(path, sample.width, ",", quoted=True))


def read_copy(path: Path, width: int, separator: str, *, quoted: bool) -> Query:
    rows = sql("data/reading/csv", width=width, quoted=quoted)
    return rows.bind(path=glob.escape(str(path)), separator=separator, skip=0)


def as_text(value: Any) -> str:
    """As cells.sql writes it. A sheet has only floats, so a whole one loses its point."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value)) if abs(value) < 1e15 else f"{value:.15E}"
    if isinstance(value, bytes):
        text = value.decode(errors="backslashreplace")
        is_plain = text.isprintable() and unicodedata.is_normalized("NFC", text) and not re.search(r"\\|^ | $", text)
        return text if is_plain else f"\\x{value.hex()}"
    return "" if value is None else str(value)


def as_rows(rows: Iterable[Sequence[Any]]) -> list[Row]:
    return [Row(number, [as_text(cell).strip() for cell in row]) for number, row in enumerate(rows, 1)]
