"""Finds the separator and the header in a table's first rows."""

import csv
import re
from collections import Counter
from itertools import islice

from .request import Request
from .shapes import FLAGS, MISSING, NUMBER, Role, by_name, is_value, plain_name

BLANKS = " "
SEPARATORS = {"tab": "\t", "::": "::", "semicolon": ";", "comma": ",", "pipe": "|", "blanks": BLANKS}
PADDING = " \t\0\xa0\u3000"
MOST_LINES_ABOVE = 100
# What database shells and Markdown draw around a table.
RULE = r"[-+=:|]*(--|==)[-+=:|]*|```\w*"
ROW_COUNT = r"\(\d+ rows?( affected)?\)"
_is_rule = re.compile(RULE).fullmatch
_is_comment = re.compile(rf"[#%]+(\s|$)|{ROW_COUNT}$").match

type Rows = dict[int, list[str]]  # each row's cells, by its line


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


def parse(lines: list[str], request: Request) -> tuple[str, bool, Rows]:
    """From the first lines: the separator, whether quotes enclose fields, and the rows."""
    csv.field_size_limit(max(csv.field_size_limit(), 2**21))
    separator = request.separator or _choose_separator(lines[: 2 * MOST_LINES_ABOVE], request)
    # Dumps with tabs, pipes or `::` often leave a quote in a title as it is.
    stray_quote = re.compile(r'(^|{0})"((?!{0})[^"])*"(?!"| *({0}|$))'.format(re.escape(separator)))
    quoted = separator in (",", ";", BLANKS) or not any(map(stray_quote.search, lines))
    rows = _split(lines, separator, quoted)
    # R's write.table starts each row with its number in quotes, and leaves that column out of the header.
    is_numbered = len({found[0] for line in lines if (found := re.match(r'"\d+"', line))}) == len(rows) - 1 > 0
    if is_numbered and re.match(r'"\D', lines[0]) and len(rows[1]) + 1 == _usual_width(rows) > 2:
        rows[1].insert(0, "")
    return separator, quoted, rows


def find_header(rows: Rows, request: Request) -> tuple[list[str], Rows]:
    """The header, and the rows below it. A first row that may as well be data counts as data: doubts.py asks."""
    line, header = named_header(rows, request) or (0, [])
    rows = _data(rows, below=line)
    width = len(header) or _usual_width(rows)
    if rows and not header:
        line = next((n for n, row in rows.items() if len(row) >= width and _filled(row) >= min(2, width)), min(rows))
        has_titles = all(_filled(row) == 1 or row[0].startswith(("#", "%")) for n, row in rows.items() if n < line)
        if _looks_like_header(rows[line], below := _data(rows, below=line), request):
            header, rows = rows[line], below
        elif has_titles or line - 1 not in rows:  # any other short row at the top is a bad row
            rows = {line: rows[line]} | below
    header = header or [""] * max(width, 1)
    while len(header) > 1 and not header[-1] and not any(any(row[len(header) - 1 :]) for row in rows.values()):
        header = header[:-1]  # a separator at the end of each line
    return header, rows


def named_header(rows: Rows, request: Request) -> tuple[int, list[str]] | None:
    """The first row, perhaps a comment, that names every id or every column that the user asked for."""
    asked = {plain_name(entry.split("=")[-1]) for entry in (request.columns or "").split(",")} - {""}
    ids, data = request.shape.ids, _data(dict(islice(rows.items(), 2 * MOST_LINES_ABOVE)))
    width = _usual_width(data)
    for line, names in islice(((line, row) for line, row in rows.items() if any(row)), MOST_LINES_ABOVE):
        if names[0].startswith(("#", "%")):
            names = [names[0].lstrip("#% "), *names[1:]]
            names = names[1:] if not names[0] and len(names) > width else names
            if len(names) != width:
                continue
        if len(names) > width:  # blanks split `User ID`
            names = re.sub(r"\x1f(?=(?i:id)(\x1f|$))", " ", "\x1f".join(names)).split("\x1f")
        if any(map(NUMBER.fullmatch, names)):
            if line in data and len(names) == width > 2 and all(names[:2]):
                return None  # the data has begun
        elif len(by_name(names, ids)) == len(ids) or (asked and asked <= set(map(plain_name, names))):
            return line, names
    return None


def _looks_like_header(cells: list[str], below: Rows, request: Request) -> bool:
    """A usual name, or words above numbers, none of which comes again further down."""
    if {cell for cell in cells if cell and not is_value(cell)} & {cell for row in below.values() for cell in row}:
        return False
    columns = [[row[n] for row in islice(below.values(), 200) if n < len(row)] for n in range(len(cells))]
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
    tables = {separator: _split(lines, separator, True) for separator in SEPARATORS.values()}
    # A title above an empty line says nothing about the table.
    title_lines = next((n for n, line in enumerate(lines[: min(5, len(lines) // 2)]) if not line.strip()), 0)

    def merit(separator: str) -> tuple[bool, bool, float]:
        rows = _data(tables[separator], below=title_lines)
        if (width := _usual_width(rows)) < 2:
            return False, False, 0
        even = [row for row in rows.values() if len(row) == width]
        valued = sum(any(map(is_value, row[2:])) for row in even)  # in `ann|bo|0,5` commas are even too
        header = named_header(tables[separator], request)
        return header is not None and len(header[1]) > 1, 2 * valued >= len(rows), len(even) / len(rows)

    merits = {separator: merit(separator) for separator in tables}
    best = max(merits, key=merits.__getitem__)
    is_unnamed_blanks = best == BLANKS and not merits[best][0]
    if len(request.shape.ids) == 1 and (is_unnamed_blanks or not merits[best][2]):
        return "\t"  # a list of titles
    for separator in tables:
        if best == "\t" and all(row[0].endswith(separator) for row in _data(tables[best]).values()):
            return separator  # the tabs only line the columns up
        inside = (cell for row in _data(tables[BLANKS]).values() for cell in row if separator in cell)
        if is_unnamed_blanks and merits[separator][2] >= merits[BLANKS][2] and not all(map(is_value, inside)):
            return separator  # in `Ann Lee,Agent 47` blanks only seem to make a third column of numbers
    return best


def _split(lines: list[str], separator: str, quoted: bool) -> Rows:
    text = single_blanks("\n".join(lines)) if separator == BLANKS else "\n".join(lines)
    reader = csv.reader(
        (line + "\n" for line in text.replace(separator, "\x1f").split("\n")),
        delimiter="\x1f",  # the csv module takes one character
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
    )
    rows, line = {}, 1
    for cells in reader:
        rows[line] = [cell.replace("\x1f", separator).strip(PADDING) for cell in cells]
        line = reader.line_num + 1
    return rows


def _data(rows: Rows, below: int = 0) -> Rows:
    """Without empty rows, rules and comments."""
    filled = {line: row for line, row in rows.items() if line > below and any(row)}
    return {line: row for line, row in filled.items() if not (_is_rule("".join(row)) or _is_comment(" ".join(row)))}


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _usual_width(rows: Rows) -> int:
    widths = Counter(map(len, rows.values()))
    return max(widths, key=lambda width: (widths[width], width), default=0)
