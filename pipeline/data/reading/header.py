"""Finds the separator and the header in a table's first rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from .request import Request
from .shapes import FLAGS, MISSING, NUMBER, Role, is_value, plain_name

BLANKS = " "
SEPARATORS = {"tab": "\t", "::": "::", "semicolon": ";", "comma": ",", "pipe": "|", "blanks": BLANKS}
PADDING = " \t\0\xa0\u3000"
SAMPLE_ROWS = 2000
MOST_LINES_ABOVE = 100
# What database shells and Markdown draw around a table.
RULE = r"[-+=:|]*(--|==)[-+=:|]*|```\w*"
ROW_COUNT = r"\(\d+ rows?( affected)?\)"
_is_rule = re.compile(RULE).fullmatch
_starts_comment = re.compile(rf"[#%]+(\s|$)|{ROW_COUNT}$").match


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Sample:
    """A table's first rows, column by column."""

    header: list[str]  # empty where a column has no name
    names: list[str]  # the same, less those that say nothing
    columns: list[list[str]]
    first_line: int
    ragged: bool = False  # It has no header, and many rows are of another length than most.

    @classmethod
    def of(cls, header: list[str], rows: list[Row], ragged: bool = False) -> Self:
        names, rows = header, _filled(rows)
        columns = [[row.cells[n] if n < len(row.cells) else "" for row in rows] for n in range(len(names))]
        # What pandas, R, Spark and DuckDB call the columns that have no names.
        if all(re.fullmatch(r"(V|X|_c|column)?\d\d?|", name) for name in names) and names[0]:
            names = [""] * len(names)
        elif names == ["", *map(str, range(len(names) - 1))] != [""]:
            names = ["Unnamed: 0", *[""] * (len(names) - 1)]
        return cls(header, names, columns, rows[0].line if rows else 0, ragged)

    @property
    def width(self) -> int:
        return len(self.names)

    @property
    def first_row(self) -> list[str]:
        return [column[0] for column in self.columns]

    def name(self, index: int) -> str:
        return repr(self.names[index]) if self.names[index] else f"column {index + 1}"


def by_name(names: list[str], roles: Iterable[Role]) -> dict[Role, int]:
    """Each role's best-named column."""
    fits = [(role.rank(name), role, index) for role in roles for index, name in enumerate(names)]
    found: dict[Role, int] = {}
    for _, role, index in sorted((fit for fit in fits if fit[0] is not None), key=lambda fit: fit[0] or 0):
        if index not in found.values():
            found.setdefault(role, index)
    return found


def single_blanks(text: str) -> str:
    """Lines with one space between their fields and none around them. Quoted fields keep theirs."""
    if not any(odd in f"\n{text}\n" for odd in ("\t", "  ", "\n ", " \n")):
        return text
    if '"' in text:
        return "\n".join(" ".join(re.findall(r'(?:"[^"]*")+[^ \t]*|[^ \t]+', line)) for line in text.split("\n"))
    text = text.replace("\t", " ")
    while "  " in text:
        text = text.replace("  ", " ")
    return text.replace("\n ", "\n").replace(" \n", "\n").strip(" ")


def parse(lines: list[str], request: Request) -> tuple[str, bool, Sample]:
    """From the first lines: the separator, whether quotes enclose fields, and the sample."""
    csv.field_size_limit(max(csv.field_size_limit(), 2**21))
    separator = request.separator or _choose_separator(lines[: 2 * MOST_LINES_ABOVE], request)
    # Dumps with tabs, pipes or `::` often leave a quote in a title as it is.
    stray_quote = re.compile(r'(^|{0})"((?!{0})[^"])*"(?!"| *({0}|$))'.format(re.escape(separator)))
    quoted = separator in (",", ";", BLANKS) or not any(map(stray_quote.search, lines))
    rows = _split(lines, separator, quoted)
    # R's write.table starts each row with its number in quotes, and leaves that column out of the header.
    is_numbered = len({found[0] for line in lines if (found := re.match(r'"\d+"', line))}) == len(rows) - 1 > 0
    if is_numbered and re.match(r'"\D', lines[0]) and len(rows[0].cells) + 1 == _usual_width(rows[1:]) > 2:
        rows[0].cells.insert(0, "")
    return separator, quoted, find_header(rows, request)


def find_header(rows: list[Row], request: Request) -> Sample:
    """Passes over titles and comments. A first row that may as well be data counts as data: doubts.py asks."""
    index, names = named_header(rows := _filled(rows), request) or (-1, [])
    rows = [row for row in rows[index + 1 :] if not _is_comment(row)]
    width = len(names) or _usual_width(rows)
    if not names and rows:
        top = next((n for n, row in enumerate(rows) if len(row.cells) >= width and _fields(row) >= min(2, width)), 0)
        if _looks_like_header(rows[top].cells, rows[top + 1 :], request):
            names, rows, width = rows[top].cells, rows[top + 1 :], len(rows[top].cells)
        elif rows[top - 1].line + 1 < rows[top].line or all(map(_is_title, rows[:top])):
            rows = rows[top:]  # any other short row at the top is a bad row
    uneven = sum(len(row.cells) < width or any(row.cells[width:]) for row in rows)
    ragged = not names and not request.published and uneven > max(1, len(rows) / 5)
    names = names or [""] * width
    while len(names) > 1 and not names[-1] and not any(any(row.cells[len(names) - 1 :]) for row in rows):
        names = names[:-1]  # a separator at the end of each line
    return Sample.of(names or [""], rows, ragged)


def named_header(rows: list[Row], request: Request) -> tuple[int, list[str]] | None:
    """The first row, perhaps a comment, that names every id or every column that the user asked for."""
    asked = {plain_name(entry.split("=")[-1]) for entry in (request.columns or "").split(",")} - {""}
    rows = _filled(rows[: 2 * MOST_LINES_ABOVE])
    width = _usual_width([row for row in rows if not _is_comment(row)])
    for index, row in enumerate(rows[:MOST_LINES_ABOVE]):
        names = list(row.cells)
        if names[0].startswith(("#", "%")):
            names[0] = names[0].lstrip("#% ")
            names = names[1:] if not names[0] and len(names) > width else names
            if len(names) != width:
                continue
        if len(names) > width:  # blanks split `User ID`
            names = re.sub(r"\x1f(?=(?i:id)(\x1f|$))", " ", "\x1f".join(names)).split("\x1f")
        if any(map(NUMBER.fullmatch, names)):
            if len(names) == width > 2 and all(names[:2]) and not _is_comment(row):
                return None  # the data has begun
        elif len(by_name(names, request.shape.ids)) == len(request.shape.ids) or (
            asked and asked <= set(map(plain_name, names))
        ):
            return index, names
    return None


def _looks_like_header(cells: list[str], below: list[Row], request: Request) -> bool:
    """A usual name, or words above numbers, none of which comes again further down."""
    if {cell for cell in cells if cell and not is_value(cell)} & {cell for row in below for cell in row.cells}:
        return False
    columns = [[row.cells[index] for row in below[:200] if index < len(row.cells)] for index in range(len(cells))]
    above_values = [
        cell
        for cell, column in zip(cells, columns, strict=True)
        if 2 * sum(is_value(other) or (len(other) > 1 and other.lower() in FLAGS) for other in column) > len(column)
    ]
    if len(cells) > 1 and list(filter(None, cells)) == [str(index) for index in range(len(cells) - (not cells[0]))]:
        return bool(below) and (not cells[0] or "0" not in above_values)  # pandas' default names
    known = (*request.shape.roles, Role("other_id", "", " ".join(request.shape.foreign.values())))
    names = [cell for cell in cells if len(cell) > 1 and not is_value(cell)]
    if any(map(NUMBER.match, cells)):  # as in a wide table with the items' numbers
        return cells[0] in names and bool(by_name(cells[:1], request.shape.ids))
    words = [cell for cell in above_values if cell.lower() not in (*MISSING, *FLAGS, "inf") and not is_value(cell)]
    is_wordy = any(words) and all(re.match(r"[^\W\d]|_c\d|$", cell) for cell in cells)
    return bool(by_name(names, known)) or cells == ["id"] or is_wordy


def _choose_separator(lines: list[str], request: Request) -> str:
    """The one that reveals a header, or else makes the most rows of the wanted shape."""
    tables = {separator: _filled(_split(lines, separator, True)) for separator in SEPARATORS.values()}
    # A title above an empty line says nothing about the table.
    title_lines = next((n for n, line in enumerate(lines[: min(5, len(lines) // 2)]) if not line.strip()), 0)

    def merit(separator: str) -> tuple[bool, bool, float]:
        rows = [row for row in tables[separator] if row.line > title_lines and not _is_comment(row)]
        if (width := _usual_width(rows)) < 2:
            return False, False, 0
        even = [row.cells for row in rows if len(row.cells) == width]
        valued = sum(any(map(is_value, cells[2:])) for cells in even)  # in `ann|bo|0,5` commas are even too
        header = named_header(tables[separator], request)
        return header is not None and len(header[1]) > 1, 2 * valued >= len(rows), len(even) / len(rows)

    merits = {separator: merit(separator) for separator in tables}
    best = max(merits, key=merits.__getitem__)
    is_unnamed_blanks = best == BLANKS and not merits[best][0]
    if len(request.shape.ids) == 1 and (is_unnamed_blanks or not merits[best][2]):
        return "\t"  # a list of titles
    for separator in tables:
        if best == "\t" and all(row.cells[0].endswith(separator) for row in tables[best] if not _is_comment(row)):
            return separator  # the tabs only line the columns up
        inside = (cell for row in tables[BLANKS] for cell in row.cells if separator in cell)
        if is_unnamed_blanks and merits[separator][2] >= merits[BLANKS][2] and not all(map(is_value, inside)):
            return separator  # in `Ann Lee,Agent 47` blanks only seem to make a third column of numbers
    return best


def _split(lines: list[str], separator: str, quoted: bool) -> list[Row]:
    text = single_blanks("\n".join(lines)) if separator == BLANKS else "\n".join(lines)
    reader = csv.reader(
        (line + "\n" for line in text.replace(separator, "\x1f").split("\n")),
        delimiter="\x1f",  # the csv module takes one character
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
    )
    rows, line = [], 1
    for cells in reader:
        rows.append(Row(line, [cell.replace("\x1f", separator).strip(PADDING) for cell in cells]))
        line = reader.line_num + 1
    return rows


def _filled(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if any(row.cells) and not _is_rule("".join(row.cells))]


def _fields(row: Row) -> int:
    return sum(map(bool, row.cells))


def _is_comment(row: Row) -> bool:
    return bool(_starts_comment(" ".join(row.cells)))


def _is_title(row: Row) -> bool:
    return _fields(row) == 1 or row.cells[0].startswith(("#", "%"))


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width), default=0)
