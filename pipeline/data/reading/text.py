"""Delimited text and streams of rows, copied as UTF-8 with one kind of line end so that DuckDB need guess nothing."""

import csv
import glob
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

import chardet

from ...core import TrustrecError, option
from ...db import Query, no_rows, sql
from .cells import MARKS, SAMPLE_ROWS, Cells, as_rows, as_text
from .header import BLANKS, SEPARATORS, find_header, parse, single_blanks
from .request import Request
from .unpack import HEAD_BYTES, Unpacked, unreadable

LONGEST_LINE = 1_000_000
CHUNK = 2**17
# What Unix, Windows and spreadsheets write. A small sample cannot tell other code pages apart.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# DuckDB silently drops all that follows an unclosed quote. With this blank row at the end, it reports an error.
LAST_LINE = '"\N{NO-BREAK SPACE}"\n'
# Formats whose lines would pass for rows, by how they start.
FOREIGN = {
    r"\s*<(!doctype|html|\?xml|graphml|gexf)": "HTML or XML. Save it as CSV or Parquet",
    r"(%.*\n)*\*(vertices|network)\b": "a Pajek network. Save it as an edge list, with one row for each edge",
    r"(creator .*\n)?graph\s*\[|(strict )?(di)?graph\b.*\{": "a GML or DOT graph. Save it as an edge list",
    r"""(.*\n){0,5}\[?\{u?["'].*["']: ?""": "objects that are not plain JSON. Save it with only JSON on each line",
    r"\S+ \S+ \{('|\})": "a NetworkX edge list with attributes. Save it with write_weighted_edgelist, or data=False",
}


def from_text(file: Unpacked, request: Request, folder: Path) -> Cells:
    detected = chardet.detect(file.head, max_bytes=HEAD_BYTES, include_encodings=ENCODINGS)["encoding"]
    encoding = request.encoding or ("utf-8" if detected == "ascii" else detected)
    if encoding is None:
        raise TrustrecError(f"{file.label} holds binary data, such as NUL bytes. Save it as CSV, Parquet or xlsx.")
    with io.TextIOWrapper(io.BytesIO(file.head), encoding, errors="replace") as head:
        lines = [line.rstrip("\n") for line in islice(head, SAMPLE_ROWS)]
    if len(file.head) >= HEAD_BYTES and not (lines := lines[:-1]):  # the last may be cut short
        raise _too_long(file.label, 1)
    cells = from_lines(file.label, encoding, lines, request)
    separator, path, marks = cells.separator, folder / "cells.csv", set[str]()
    with file.path.open(encoding=encoding, errors="surrogateescape", newline="") as text, path.open("wb") as copy:
        for line, chunk in _chunks(text, file.label, cells.first_line, cells.quoted):
            tidy = chunk.replace("\ufeff", "")  # files that were joined have a byte order mark at each joint
            tidy = single_blanks(tidy) if separator == BLANKS else tidy
            marks |= {mark for mark in MARKS - marks - {separator} if mark[0] in tidy and mark in tidy}
            marks |= set() if tidy.isascii() else {"é"}
            try:
                copy.write(tidy.encode())
            except UnicodeEncodeError as error:
                line += tidy.count("\n", 0, error.start)
                fix = request.if_load(f"Name the encoding, as in {option('encoding', 'cp1252')}.", "Save it as UTF-8.")
                raise TrustrecError(f"{file.label}, line {line}: the text is not {encoding}. {fix}") from None
        quoted = cells.quoted and '"' in marks
        copy.write(LAST_LINE.encode() if quoted else b"")

    is_guess = not (request.encoding or encoding.lower().startswith("utf"))
    words = re.split(rf'["\s]|{re.escape(separator)}', file.head.decode(encoding, "replace")) if is_guess else []
    doubtful_word = next((word[:40] for word in words if not word.isascii()), "")
    cells = replace(cells, quoted=quoted, marks=frozenset(marks), copy=path, doubtful_word=doubtful_word)
    if request.query and cells.is_ragged:  # the query gets whole lines
        return replace(cells, header=["line"], relation=_read_copy(path, 1, "\x1f", quoted=False))
    return replace(cells, relation=_read_copy(path, cells.width, separator, quoted=quoted))


def from_lines(label: str, encoding: str, lines: list[str], request: Request) -> Cells:
    """All that the first lines tell. The caller adds the relation."""
    for start, holds in FOREIGN.items():
        if not request.query and re.match(start, "\n".join(lines), re.IGNORECASE):
            raise TrustrecError(f"{label} is not a table: it holds {holds}.")
    separator, quoted, rows = parse(lines, request)
    named = {mark: name for name, mark in SEPARATORS.items()}.get(separator, repr(separator))
    cells = Cells(label, f"{encoding.lower()} text, separated by {named}", *find_header(rows, request), no_rows())
    is_konect_sym = any(re.match(r"% ?sym\b", line) for line in lines[:1])
    has_commas = separator == ";"  # spreadsheets choose the semicolon where the comma is decimal
    return replace(
        cells, separator=separator, quoted=quoted, from_text=True, decimal_comma=has_commas, symmetric=is_konect_sym
    )


def from_rows(
    label: str, form: str, values: Iterable[Sequence[Any]], names: list[str] | None, request: Request, folder: Path
) -> Cells:
    """Streams a sheet or a database's result into a copy. Without `names`, the header is among the rows."""
    rows = ([as_text(value) for value in row] for row in values)
    first = list(islice(rows, SAMPLE_ROWS))
    header, top = (names, as_rows(first)) if names else find_header(as_rows(first), request)
    with (path := folder / "cells.csv").open("w", encoding="utf-8", newline="") as copy:
        writer = csv.writer(copy, lineterminator="\n", quoting=csv.QUOTE_ALL)
        writer.writerows(row[: len(header)] for row in chain(first[min(top, default=1) - 1 :], rows))
    return Cells(label, form, header, top, _read_copy(path, len(header), ",", quoted=True))


def _read_copy(path: Path, width: int, separator: str, *, quoted: bool) -> Query:
    rows = sql("data/reading/csv", width=width, quoted=quoted)
    return rows.bind(path=glob.escape(str(path)), separator=separator, skip=0)


def _chunks(text: io.TextIOWrapper, label: str, line: int, quoted: bool) -> Iterator[tuple[int, str]]:
    """Whole rows from `line` on, each chunk with the number of its first line."""
    for _ in range(line - 1):
        text.readline()
    while chunk := text.read(CHUNK):
        rest = text.readline(LONGEST_LINE + 2)
        if len(rest) > CHUNK and len(re.split("[\r\n]", chunk)[-1] + rest.rstrip("\r\n")) > LONGEST_LINE:
            raise _too_long(label, line + chunk.count("\n"))
        chunk += rest
        has_quotes = quoted and '"' in chunk
        if has_quotes and chunk.count('"') % 2:  # a field goes on in the next line
            while len(chunk) < LONGEST_LINE and (rest := text.readline(LONGEST_LINE)):
                chunk += rest
                if rest.count('"') % 2:
                    break
        if has_quotes and "\r" in chunk and not chunk.count("\r") == chunk.count("\r\n") == chunk.count("\n"):
            # Inside quotes, a carriage return that is unlike the ends of the lines is part of its field.
            chunk = re.sub(r'((?<![^,;\t|\r\n])"(?:[^"]|"")*+")|\r\n?', lambda found: found[1] or "\n", chunk)
        elif "\r" in chunk:
            chunk = chunk.replace("\r\n", "\n").replace("\r", "\n")
        yield line, chunk if chunk.endswith("\n") else chunk + "\n"
        line += chunk.count("\n")


def _too_long(label: str, line: int) -> TrustrecError:
    return TrustrecError(
        f"{label}, line {line}: the line is longer than the limit of {LONGEST_LINE:,} characters. "
        "A table has one row on each line: check that it is the right file."
    )


def keep_empty_lines(copy: Path) -> None:
    """DuckDB skips empty lines, which would shift the numbers of those below. It counts a line with a blank."""
    with copy.open("rb") as lines, copy.with_name("counted").open("wb") as counted:
        while chunk := lines.read(CHUNK) + lines.readline():
            counted.write((b"\n" + chunk).replace(b"\n\n", b"\n \n").replace(b"\n\n", b"\n \n")[1:])
    copy.with_name("counted").replace(copy)


def unparsed(cells: Cells, error: Exception) -> TrustrecError:
    """With broken quotes it is unknown where rows end, so they cannot be skipped."""
    found = re.match(r"[\w ]+: CSV Error on Line: (\d+)\s+Original Line: \s*(.{0,80})", str(error))
    if not found or not cells.copy:
        return unreadable(cells.label, error)
    row = int(found[1])  # some rows above may take several lines
    with cells.copy.open(encoding="utf-8", newline="\n") as lines:
        fitting = ((n, text) for n, text in enumerate(lines, 1) if n >= row and text.lstrip().startswith(found[2]))
        line, text = next(fitting, (row, ""))
    is_long = text.count('"') % 2 == 0 and text.count(cells.separator) > cells.width
    cause = "it has far more fields than the others" if is_long else "a quote is not closed"
    return TrustrecError(
        f"{cells.label}, line {cells.first_line - 1 + line}: {cause}. "
        'Put quotes around the whole field, and write a quote inside it as "".'
    )
