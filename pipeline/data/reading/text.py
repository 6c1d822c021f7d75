"""Delimited text, copied as UTF-8 with one kind of line end so that DuckDB need guess nothing."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import chardet

from ...core.errors import TrustrecError
from ...core.terms import option
from ...db.templates import Query
from .cells import MARKS, Cells, read_copy
from .header import BLANKS, SAMPLE_ROWS, SEPARATORS, Sample, parse, single_blanks
from .request import Request
from .unpack import HEAD_BYTES, Unpacked, unreadable

LONGEST_LINE = 1_000_000
CHUNK = 2**17
# What Unix, Windows and spreadsheets write. A small sample cannot tell other code pages apart.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# A blank row, whose quote makes an error of one left open above. DuckDB would silently drop all that follows it.
LAST_LINE = '"\N{NO-BREAK SPACE}"\n'
# Formats whose lines would pass for rows, by how they start.
FOREIGN = {
    r"\s*<(!doctype|html|\?xml|graphml|gexf)": "HTML or XML. Save it as CSV or Parquet",
    r"(%.*\n)*\*(vertices|network)\b": "a Pajek network. Save it as an edge list, with one row for each edge",
    r"(creator .*\n)?graph\s*\[|(strict )?(di)?graph\b.*\{": "a GML or DOT graph. Save it as an edge list",
    r"""(.*\n){0,5}\[?\{u?["'].*["']: ?""": "objects that are not plain JSON. Save it with only JSON on each line",
    r"\S+ \S+ \{('|\})": "a NetworkX edge list with attributes. Save it with write_weighted_edgelist, or data=False",
}


def from_text(file: Unpacked, request: Request, folder: Path, *, for_query: bool) -> Cells:
    detected = chardet.detect(file.head, max_bytes=HEAD_BYTES, include_encodings=ENCODINGS)["encoding"]
    encoding = request.encoding or ("utf-8" if detected == "ascii" else detected)
    if encoding is None:
        raise TrustrecError(f"{file.label} holds binary data, such as NUL bytes. Save it as CSV, Parquet or xlsx.")
    with io.TextIOWrapper(io.BytesIO(file.head), encoding, errors="replace") as head:
        lines = [line.rstrip("\n") for line in islice(head, SAMPLE_ROWS)]
    if len(file.head) >= HEAD_BYTES and not (lines := lines[:-1]):  # the last may be cut short
        raise _too_long(file.label, 1)
    if not for_query:
        check_format(file.label, lines)
    separator, quoted, sample = parse(lines, request)
    path, marks = folder / "cells.csv", set[str]()
    with path.open("wb") as copy:
        text = io.TextIOWrapper(file.stream, encoding, errors="surrogateescape", newline="")
        for line, chunk in _chunks(text, file.label, sample.first_line, quoted):
            tidy = chunk.replace("\ufeff", "")  # files that were joined have a byte order mark at each joint
            tidy = single_blanks(tidy) if separator == BLANKS else tidy
            marks |= {mark for mark in MARKS - marks - {separator} if mark[0] in tidy and mark in tidy}
            marks |= set() if tidy.isascii() else {"é"}
            try:
                copy.write(tidy.encode())
            except UnicodeEncodeError as error:
                line += tidy.count("\n", 0, error.start)
                fix = request.fix(f"Name the encoding, as in {option('encoding', 'cp1252')}.", "Save it as UTF-8.")
                raise TrustrecError(f"{file.label}, line {line}: the text is not {encoding}. {fix}") from None
        quoted = quoted and '"' in marks
        copy.write(LAST_LINE.encode() if quoted else b"")

    is_guess = not (request.encoding or encoding.lower().startswith("utf"))
    words = re.split(rf'["\s]|{re.escape(separator)}', file.head.decode(encoding, "replace")) if is_guess else []
    relation = read_copy(path, sample.width, separator, quoted=quoted)
    if for_query and sample.ragged:  # the query gets whole lines
        sample, relation = replace(sample, header=["line"], names=["line"]), read_copy(path, 1, "\x1f", quoted=False)
    cells = text_cells(file.label, encoding, lines, separator, sample, relation)
    doubtful_word = next((word[:40] for word in words if not word.isascii()), "")
    return replace(cells, quoted=quoted, marks=frozenset(marks), copy=path, doubtful_word=doubtful_word)


def text_cells(label: str, encoding: str, lines: list[str], separator: str, sample: Sample, relation: Query) -> Cells:
    named = {mark: name for name, mark in SEPARATORS.items()}.get(separator, repr(separator))
    cells = Cells(label, f"{encoding.lower()} text, separated by {named}", sample, relation, separator=separator)
    is_konect_sym = any(re.match(r"% ?sym\b", line) for line in lines[:1])
    # Spreadsheets choose the semicolon where the comma is decimal.
    return replace(cells, from_text=True, decimal_comma=separator == ";", symmetric=is_konect_sym)


def check_format(label: str, lines: list[str]) -> None:
    for start, holds in FOREIGN.items():
        if re.match(start, "\n".join(lines), re.IGNORECASE):
            raise TrustrecError(f"{label} is not a table: it holds {holds}.")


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
    found = re.search(r"CSV Error on Line: (\d+)\s+Original Line: \s*(.{0,80})", str(error))
    if not found or not cells.copy:
        return unreadable(cells.label, error)
    row = int(found[1])  # some rows above may take several lines
    with cells.copy.open(encoding="utf-8", newline="\n") as lines:
        line = next((n for n, text in enumerate(lines, 1) if n >= row and text.lstrip().startswith(found[2])), row)
    cause = "it has far more fields than the others" if "Expected Number" in str(error) else "a quote is not closed"
    return TrustrecError(
        f"{cells.label}, line {cells.sample.first_line - 1 + line}: {cause}. "
        'Put quotes around the whole field, and write a quote inside it as "".'
    )
