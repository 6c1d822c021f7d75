"""Presents any source to SQL as text cells, below its header."""

import csv
import glob
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

import chardet

from ...core.errors import TrustrecError
from ...db.duck import DuckEngine
from ...db.templates import Query, sql
from .layout import (
    BLANKS,
    SAMPLE_ROWS,
    SEPARATORS,
    Layout,
    Row,
    choose_layout,
    choose_separator,
    single_blanks,
    split,
    uses_quotes,
    with_row_names,
)
from .request import Request
from .unpack import HEAD_BYTES, Unpacked

LONGEST_LINE = 1_000_000
CHUNK = 2**17
# Text without these is spared the checks that look for them.
MARKS = {
    '"': "quote",
    "'": "apostrophe",
    " ": "blank",
    "\t": "tab",
    "\0": "nul",
    "N": "placeholder",
    **dict.fromkeys("#%+\\", "odd"),
}
# What Unix, Windows and spreadsheets write. A small sample cannot tell other code pages apart.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Files that were joined end to end have one at each joint.
BYTE_ORDER_MARK = "\ufeff"
# A blank row, whose quote makes an error of one left open above. DuckDB would silently drop all that follows it.
LAST_LINE = '"\N{NO-BREAK SPACE}"\n'


@dataclass(frozen=True)
class Cells:
    """The settings and parameters of sql/data/reading/cells.sql."""

    label: str
    form: str
    layout: Layout
    reader: str
    parameters: dict[str, object] = field(default_factory=dict)
    # Text has lines and comments. Other sources have rows.
    is_text: bool = False
    quoted: bool = False
    # Only ASCII, with nothing to trim and none of the marks that need a closer look.
    plain: bool = False
    # The names of the MARKS that the text has, its separator aside.
    marks: frozenset[str] = frozenset()
    # Where the encoding is a guess, a word by which to judge it.
    doubtful_word: str = ""
    symmetric: bool = False
    floats: tuple[int, ...] = ()
    # Spark keeps no order, so there each row brings its `line`.
    numbered: bool = False


def from_text(file: Unpacked, request: Request, folder: Path) -> Cells:
    detected = chardet.detect(file.head, max_bytes=HEAD_BYTES, include_encodings=ENCODINGS)["encoding"]
    encoding = request.encoding or ("utf-8" if detected == "ascii" else detected)
    if encoding is None:
        raise TrustrecError(
            f"{file.label} is not a table that trustrec reads: it holds binary data, such as NUL bytes. "
            "Save it as CSV, Parquet or xlsx."
        )
    with io.TextIOWrapper(io.BytesIO(file.head), encoding, errors="replace") as head:
        lines = [line.rstrip("\n") for line in islice(head, SAMPLE_ROWS)]
    if len(file.head) >= HEAD_BYTES:
        lines.pop()  # it may be cut short
        if not lines:
            raise _too_long(file.label, 1)
    separator, quoted, layout = text_layout(file.label, lines, request)

    path, marks = folder / "cells.csv", set()
    text = io.TextIOWrapper(file.stream, encoding, errors="surrogateescape")
    with path.open("wb") as copy:
        for line, chunk in _chunks(text, file.label, layout.first_line):
            tidy = chunk.replace(BYTE_ORDER_MARK, "")
            tidy = single_blanks(tidy) if separator == BLANKS else tidy
            marks |= {name for mark, name in MARKS.items() if mark != separator and mark in tidy}
            marks |= set() if tidy.isascii() else {"odd"}
            try:
                copy.write(tidy.encode())
            except UnicodeEncodeError as error:
                line += tidy.count("\n", 0, error.start)
                fix = request.fix("Name the encoding, as in --encoding cp1252.", "Save the file as UTF-8.")
                raise TrustrecError(f"{file.label}, line {line}: the text is not {encoding}. {fix}") from None
        quoted = quoted and "quote" in marks
        copy.write(LAST_LINE.encode() if quoted else b"")

    form = text_form(encoding, separator)
    parameters: dict[str, object] = {"path": glob.escape(str(path)), "separator": separator}
    plain = marks <= {"quote", "apostrophe", "placeholder"} and layout.least_width > 1
    cells = Cells(
        file.label, form, layout, "csv", parameters, is_text=True, quoted=quoted, plain=plain, marks=frozenset(marks)
    )
    cells = replace(cells, symmetric=bool(lines and re.match(r"% ?sym\b|%%MatrixMarket.* symmetric", lines[0])))
    if request.encoding or encoding.lower().startswith("utf"):
        return cells
    words = re.split(rf'["\s]|{re.escape(separator)}', file.head.decode(encoding, "replace"))
    return replace(cells, doubtful_word=next((word[:40] for word in words if not word.isascii()), ""))


def text_layout(label: str, lines: list[str], request: Request) -> tuple[str, bool, Layout]:
    """From the first lines: the separator, whether quotes enclose fields, and the layout."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * HEAD_BYTES))
    separator = request.separator or choose_separator(lines, request)
    quoted = uses_quotes(lines, separator)
    layout = choose_layout(label, with_row_names(split(lines, separator, quoted), lines), None, request, text=True)
    if separator == ";":  # spreadsheets choose it where the comma is decimal
        layout = replace(layout, decimal_comma=True)
    return separator, quoted, layout


def text_form(encoding: str, separator: str) -> str:
    named = {mark: name for name, mark in SEPARATORS.items()}.get(separator, repr(separator))
    return f"{encoding.lower()} text, separated by {named}"


def _chunks(text: io.TextIOWrapper, label: str, first_line: int) -> Iterator[tuple[int, str]]:
    """Whole lines from `first_line` on, with the number of the first in each chunk."""
    for _ in range(first_line - 1):
        text.readline()
    line = first_line
    while chunk := text.read(CHUNK):
        rest = text.readline(LONGEST_LINE + 1)
        if len(rest) + len(chunk) - chunk.rfind("\n") - 2 > LONGEST_LINE:
            raise _too_long(label, line + chunk.count("\n"))
        chunk += rest
        yield line, chunk if chunk.endswith("\n") else chunk + "\n"
        line += chunk.count("\n")


def _too_long(label: str, line: int) -> TrustrecError:
    return TrustrecError(
        f"{label}, line {line}: the line is longer than the limit of {LONGEST_LINE:,} characters. "
        "A table has one row on each line: check that it is the right file."
    )


def keep_empty_lines(cells: Cells, folder: Path) -> None:
    """DuckDB skips empty lines, which would shift the numbers of those below. It counts a line with a blank."""
    if cells.is_text and not cells.numbered:
        with (folder / "cells.csv").open("rb") as lines, (folder / "counted.csv").open("wb") as copy:
            while chunk := lines.read(CHUNK) + lines.readline():
                copy.write((b"\n" + chunk).replace(b"\n\n", b"\n \n").replace(b"\n\n", b"\n \n")[1:])
        (folder / "counted.csv").replace(folder / "cells.csv")


def find_line(folder: Path, start: str, row: int) -> int:
    """DuckDB's errors count rows, of which some may take several lines."""
    with (folder / "cells.csv").open(encoding="utf-8") as lines:
        return next((n for n, line in enumerate(lines, 1) if n >= row and line.lstrip().startswith(start)), row)


def from_rows(
    label: str,
    form: str,
    values: Iterable[Sequence[Any]],
    names: list[str] | None,
    request: Request,
    folder: Path,
) -> Cells:
    """Streams a sheet or a query's result. Without `names`, the header is among the rows."""
    rows = ([as_text(value) for value in row] for row in values)
    first = list(islice(rows, SAMPLE_ROWS))
    layout = choose_layout(label, as_sample(first), names, request, text=names is None)
    path = folder / "cells.csv"
    with path.open("w", encoding="utf-8", newline="") as copy:
        writer = csv.writer(copy, lineterminator="\n", quoting=csv.QUOTE_ALL)
        writer.writerows(row[: layout.width] for row in chain(first[layout.first_line - 1 :], rows))
    return Cells(label, form, layout, "csv", {"path": glob.escape(str(path)), "separator": ","}, quoted=True)


def as_text(value: Any) -> str:
    """A whole number has no point, so that the id 7 of a sheet meets the 7 of a text file."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    if isinstance(value, float) and abs(value) >= 1e15:
        return f"{value:.15E}"
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return "" if value is None else str(value)


def as_sample(rows: Iterable[Sequence[Any]]) -> list[Row]:
    return [Row(number, [as_text(cell).strip() for cell in row]) for number, row in enumerate(rows, 1)]


def from_relation(
    engine: DuckEngine, label: str, form: str, names: list[str] | None, request: Request, **parameters: object
) -> Cells:
    """Parquet files if given `paths`, or else the registered frame. DuckDB reads both by itself."""
    reader = "parquet" if parameters else "frame"

    def sample(as_text: bool) -> Query:
        return sql("data/reading/sample", reader=reader, as_text=as_text, rows=SAMPLE_ROWS).bind(**parameters)

    columns = engine.execute(sample(False)).description or []
    floats = tuple(index for index, column in enumerate(columns) if str(column[1]) in ("DOUBLE", "FLOAT"))
    names = [column[0] for column in columns] if reader == "parquet" else names
    layout = choose_layout(label, as_sample(engine.table(sample(True)).rows), names, request, text=False)
    return Cells(label, form, layout, reader, parameters, floats=floats)
