"""Chooses the separator, the header and the columns, from a sample."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ...core.errors import TrustrecError, unknown
from .request import Request
from .shapes import DISTRUST_WORDS, FILTER, MISSING, TIME, TRUST_WORDS, Role, Shape, plain_name
from .times import CLOCKS, TimeStyle, time_style

BLANKS = " "
SEPARATORS = {"tab": "\t", "::": "::", "semicolon": ";", "comma": ",", "pipe": "|", "blanks": BLANKS}
FLAGS = ("true", "false", "t", "f", "yes", "no")
SAMPLE_ROWS = 2000
MOST_LINES_ABOVE = 100
NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
# What database shells and Markdown draw around a header.
RULE = re.compile(r"[-+=:|]*(--|==)[-+=:|]*")
ROW_COUNT = re.compile(r"\(\d+ rows?( affected)?\)")
COMMENT = re.compile(r"[#%]+(\s|$)")


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Layout:
    columns: dict[Role, int]
    names: list[str] | None
    first_line: int
    width: int
    # A row may stop short of remarks at its end, as Excel's sometimes do.
    least_width: int
    time: TimeStyle
    decimal_comma: bool

    def __str__(self) -> str:
        def described(role: Role, index: int) -> str:
            name = repr(self.names[index]) if self.names and self.names[index] else f"column {index + 1}"
            style = f" ({self.time.description})" if role is TIME and self.time.description else ""
            return f"{role.word} = {name}{style}"

        return ", ".join(described(role, index) for role, index in self.columns.items())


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


def split(lines: list[str], separator: str, quoted: bool) -> list[Row]:
    text = single_blanks("\n".join(lines)) if separator == BLANKS else "\n".join(lines)
    # The csv module takes one character.
    reader = csv.reader(
        (line + "\n" for line in text.replace(separator, "\x1f").split("\n")),
        delimiter="\x1f",
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
    )
    rows, line = [], 1
    for cells in reader:
        rows.append(Row(line, [cell.replace("\x1f", separator).strip() for cell in cells]))
        line = reader.line_num + 1
    return rows


def with_row_names(rows: list[Row], lines: list[str]) -> list[Row]:
    """R's write.table starts each row with its number in quotes, and leaves that column out of the header."""
    numbers = {found[0] for line in lines[1:] if (found := re.match(r'"\d+"', line))}
    if numbers and len(numbers) == len(rows) - 1 and len(rows[0].cells) + 1 == _usual_width(rows[1:]):
        names = rows[0].cells
        if len(names) > 1 and lines[0].startswith('"') and not any(map(NUMBER.fullmatch, names)):
            return [Row(1, ["", *names]), *rows[1:]]
    return rows


def uses_quotes(lines: list[str], separator: str) -> bool:
    """Dumps with tabs, pipes or `::` often leave a quote in a title as it is."""
    if separator in (",", ";", BLANKS):
        return True
    mark = re.escape(separator)
    return not any(re.search(rf'(^|{mark})"((?!{mark})[^"])*"(?!"| *({mark}|$))', line) for line in lines)


def choose_separator(lines: list[str], request: Request) -> str:
    """The one that reveals a header, or else makes the most rows of the wanted shape."""
    shape, lines = request.shape, lines[: 2 * MOST_LINES_ABOVE]
    tables = {separator: _filled(split(lines, separator, True)) for separator in SEPARATORS.values()}
    # A title above an empty line says nothing about the table.
    title_lines = next((n for n, line in enumerate(lines[: min(5, len(lines) // 2)]) if not line.strip()), 0)

    def merit(separator: str) -> tuple[bool, bool, float]:
        rows = [row for row in tables[separator] if row.line > title_lines and not _is_comment(row)]
        width = _usual_width(rows)
        if width < max(2, len(shape.required)):
            return False, False, 0
        even = [row.cells for row in rows if len(row.cells) == width]
        valued = sum(any(map(_is_value, cells[2:])) for cells in even)
        # In `ann|bo|0,5` the comma makes two even columns too.
        header = _named_header(tables[separator], request)
        return header is not None and len(header[1]) > 1, 2 * valued >= len(rows), len(even) / len(rows)

    best = max(tables, key=merit)
    if len(shape.required) == 1 and best == BLANKS and not merit(best)[0]:
        return "\t"  # a list of titles
    if merit(best)[2] == 0:
        return "\t" if len(shape.required) == 1 else max(tables, key=lambda mark: _usual_width(tables[mark]))
    for mark in ",;|":  # with tabs that only line the columns up
        if best == "\t" and all(row.cells[0].endswith(mark) for row in tables[best] if not _is_comment(row)):
            return mark
    # In `Ann Lee,Agent 47` the blanks make a third column that is a number.
    if best == BLANKS and not merit(best)[0]:
        for separator in tables:
            inside = [cell for row in tables[BLANKS] for cell in row.cells if separator in cell]
            if merit(separator)[2] >= merit(BLANKS)[2] and not all(map(_is_value, inside)):
                return separator
    return best


def id_columns(names: list[str]) -> dict[str, int]:
    """The places of `user_id` and `item_id` among a query's columns. A lone column that names no user is the item."""
    found = {role.field: index for role, index in _by_name(names, FILTER.roles)[0].items()}
    return found or ({"item_id": 0} if len(names) == 1 else {})


def has_named_header(rows: list[Row], request: Request) -> bool:
    return _named_header(_filled(rows), request) is not None


def choose_layout(label: str, rows: list[Row], names: list[str] | None, request: Request, text: bool) -> Layout:
    """`names` are the source's own, if it has any. In `text`, the header is looked for among the rows."""
    rows = _filled(rows)
    if text:
        names, rows = _part_header(rows, request)
    first_line = rows[0].line if rows else 0
    rows = [row for row in rows if not (text and _is_comment(row))]
    if not rows:
        return Layout({}, names, 0, 0, 0, TimeStyle(), False)

    width = len(names) if names else _usual_width(rows)
    cells = [[row.cells[index] if index < len(row.cells) else "" for row in rows] for index in range(width)]
    while text and not (names and names[width - 1]) and not any(cells[width - 1]) and width > 1:
        width -= 1  # a separator at the end of each line
    table = _Sample(label, names, cells[:width], request)
    columns = table.stated_columns(request.columns) if request.columns else table.found_columns()
    columns = {role: columns[role] for role in request.shape.roles if role in columns}
    values = [cell for role, index in columns.items() if role.field == "value" for cell in cells[index]]
    decimal_comma = any(re.fullmatch(r"-?(0,\d+|\d+,(\d\d?|\d{4,}))", value) for value in values)
    needed = [index for index in range(width) if index in columns.values() or not table.is_prose(index)]
    least_width = request.published.fields if request.published else needed[-1] + 1
    return Layout(columns, names, first_line, width, least_width, table.time(columns.get(TIME)), decimal_comma)


def _filled(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if any(row.cells) and not RULE.fullmatch("".join(row.cells))]


def _is_comment(row: Row) -> bool:
    return bool(COMMENT.match(row.cells[0]) or ROW_COUNT.fullmatch(" ".join(row.cells)))


def _is_value(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell)) or cell.lower() in TRUST_WORDS + DISTRUST_WORDS


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _entries(columns: str) -> list[str]:
    return [entry.strip() for entry in columns.split(",")]


def _named_header(rows: list[Row], request: Request) -> tuple[int, list[str]] | None:
    """The first row, perhaps a comment, that names every id or every column that the user asked for."""
    ids = [role for role in request.shape.required if role.is_id]
    asked = {plain_name(entry.split("=")[-1]) for entry in _entries(request.columns or "")} - {""}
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
        if any(NUMBER.fullmatch(name) for name in names):
            if len(names) == width and all(names[:2]) and width > 2 and not _is_comment(row):
                return None  # the data has begun
        elif len(_by_name(names, ids)[0]) == len(ids) or (asked and asked <= set(map(plain_name, names))):
            return index, names
    return None


def _part_header(rows: list[Row], request: Request) -> tuple[list[str] | None, list[Row]]:
    """The header, if there is one, and the rows below it."""
    if named := _named_header(rows, request):
        return named[1], rows[named[0] + 1 :]
    rows = [row for row in rows if not _is_comment(row)]
    width = _usual_width(rows)
    for index, row in enumerate(rows[:MOST_LINES_ABOVE]):
        if len(row.cells) >= width and sum(map(bool, row.cells)) >= min(2, width):
            if _looks_like_header(row.cells, rows[index + 1 :], request.shape):
                return row.cells, rows[index + 1 :]
            # Without a header, a short row above may be a title or a broken row. Only titles are skipped.
            titled = index and rows[index - 1].line + 1 < row.line
            return None, rows[index:] if titled or all(map(_is_title, rows[:index])) else rows
    return None, rows


def _is_title(row: Row) -> bool:
    return sum(map(bool, row.cells)) == 1 or row.cells[0].startswith(("#", "%"))


def _looks_like_header(cells: list[str], below: list[Row], shape: Shape) -> bool:
    """Words above numbers, or a usual name, none of which comes again further down."""
    if {cell for cell in cells if not _is_value(cell)} - {""} & {cell for row in below for cell in row.cells}:
        return False
    columns = [[row.cells[index] for row in below if index < len(row.cells)] for index in range(len(cells))]
    above_values = [
        cell for cell, column in zip(cells, columns, strict=True) if 2 * sum(map(_is_value, column)) > len(column)
    ]
    if len(cells) > 1 and list(filter(None, cells)) == [str(index) for index in range(len(cells) - (not cells[0]))]:
        return bool(below) and (not cells[0] or "0" not in above_values)  # pandas' default names
    if any(NUMBER.match(cell) for cell in cells):
        return False
    known = (*shape.roles, *shape.foreign.values())
    if any(role.rank(cell) is not None for role in known for cell in cells if len(cell) > 1 and not _is_value(cell)):
        return True
    words = [cell for cell in above_values if cell.lower() not in (*MISSING, "inf") and not _is_value(cell)]
    return cells == ["id"] or (any(words) and all(re.match(r"[^\W\d]|$", cell) for cell in cells))


def _by_name(names: list[str], roles: Iterable[Role]) -> tuple[dict[Role, int], dict[Role, list[int]]]:
    """Each role's best-named column, and the roles for which several are as good."""
    ranks = sorted(
        (rank, place, index, role)
        for place, role in enumerate(roles)
        for index, name in enumerate(names)
        if (rank := role.rank(name)) is not None
    )
    found: dict[Role, int] = {}
    ties: dict[Role, list[int]] = {}
    for rank, _, index, role in ranks:
        if role not in found and index not in found.values():
            found[role] = index
            ties[role] = [other for fit, _, other, same in ranks if (fit, same) == (rank, role)]
    taken = set(found.values())
    return found, {role: tied for role, tied in ties.items() if set(tied) - taken}


@dataclass(frozen=True)
class _Sample:
    """A table's first rows, column by column."""

    label: str
    names: list[str] | None
    cells: list[list[str]]
    request: Request

    def found_columns(self) -> dict[Role, int]:
        shape = self.request.shape
        names = (self.names or [""] * len(self.cells))[: len(self.cells)]
        found, ties = _by_name(names, shape.roles)
        self._refuse_foreign(names, found)
        for role, tied in ties.items():
            raise self._unclear(f"{' and '.join(map(self._name, tied))} could each be the {role.word}")

        # Empty columns and row numbers hold no place in the order.
        usable = [
            index
            for index in range(len(names))
            if index in found.values() or (any(self.cells[index]) and not self._is_row_number(index))
        ]
        named_ids = all(role in found for role in shape.roles if role.is_id)
        spare = [index for index in usable if index not in found.values()]
        row_keys = [index for index in spare if plain_name(names[index]) in ("id", "index", "rowid")]
        if named_ids:
            spare = [index for index in spare if index not in row_keys]
        for role, index in zip(shape.roles, usable, strict=False):
            if role in found or role is TIME or (role.is_id and role.optional) or index not in spare:
                continue
            if role.is_id or not (self._is_time(index) or (role.optional and named_ids and self.is_prose(index))):
                found[role] = spare.pop(spare.index(index))
        times = [index for index in spare if self._is_time(index)]
        if TIME not in found and len(spare) == len(times) == 1 and not (named_ids and self.names):
            spare = []
            found |= {TIME: times[0]} if TIME in shape.roles else {}

        for role in shape.required:
            if role not in found:
                raise self._unclear(f"no column holds the {role.word}")
        by_position = [role for role, index in found.items() if role.rank(names[index]) is None]
        # In `id,a,b`, the first may be the source or only the row's key.
        shifted = set(row_keys) & set(found.values()) and any(role.optional for role in set(by_position) - {TIME})
        if shifted or (by_position and spare and not shape.ignores_extra_columns):
            raise self._unclear(f"it is unclear which of its {len(usable)} columns is which")
        if shape.sign and all(role.field != "value" for role in found):
            for index in spare:
                if not self.is_prose(index) and not self._is_time(index):
                    raise self._unclear(f"{self._name(index)} may or may not be the weight")
        return found

    def stated_columns(self, columns: str) -> dict[Role, int]:
        """`user=2,item=film`, or `uid,film,stars` in the roles' order, or `item,user,-,rating` in the file's."""
        shape, entries = self.request.shape, _entries(columns)
        header = [plain_name(name) for name in self.names or []]
        plain = [plain_name(entry) for entry in entries]
        in_file_order = _by_name(entries, shape.roles)[0]
        says_roles = all(role in in_file_order for role in shape.required)
        if all("=" in entry for entry in entries):
            roles = {role.word: role for role in shape.roles}
            pairs = [[part.strip() for part in entry.split("=", 1)] for entry in entries]
            for word, _ in pairs:
                if word not in roles:
                    raise unknown("column role", word, roles)
            stated = {roles[word]: self._index(column) for word, column in pairs}
            if len(stated) < len(pairs):
                raise self._unclear(f"'{columns}' names one role twice")
        elif says_roles and (plain == header[: len(plain)] or not set(plain) <= set(header) - {""}):
            stated = in_file_order
        else:
            stated = {role: self._index(entry) for role, entry in zip(shape.roles, entries, strict=False)}

        for role in shape.required:
            if role not in stated:
                raise self._unclear(f"'{columns}' does not say which column is the {role.word}")
        if max(stated.values()) >= len(self.cells):
            raise self._unclear(f"'{columns}' asks for more than its {len(self.cells)} columns")
        if len(set(stated.values())) < len(stated):
            raise self._unclear(f"'{columns}' uses one column twice")
        return stated

    def time(self, index: int | None) -> TimeStyle:
        if index is None:
            return TimeStyle()
        if stated := self.request.time_format:
            return TimeStyle(stated, tuple(stated + clock for clock in CLOCKS) if "%M" not in stated else (stated,))
        style = time_style(self.cells[index])
        if style.ambiguous:
            month_first = style.description.replace("%d", "%M").replace("%m", "%d").replace("%M", "%m")
            fix = self.request.fix(
                f"Pass --time-format '{style.description}' or '{month_first}'.",
                "Write the dates as 2024-01-31.",
            )
            raise TrustrecError(
                f"{self.label}: in dates such as {style.ambiguous!r}, the day or the month may come first. {fix}"
            )
        return style

    def is_prose(self, index: int) -> bool:
        """Remarks and the like, which cannot be a weight."""
        filled = [cell.lower() for cell in self.cells[index] if cell]
        if self.request.shape.sign and set(filled) & set(DISTRUST_WORDS):
            return False
        return not filled or 2 * sum(_is_value(cell) or cell in FLAGS for cell in filled) < len(filled)

    def _refuse_foreign(self, names: list[str], found: dict[Role, int]) -> None:
        ids = [index for role, index in found.items() if role.is_id]
        suspects = ids if len(ids) == 2 else range(len(names))
        for holds, sign in self.request.shape.foreign.items():
            for index in suspects:
                if sign.rank(names[index]) is not None:
                    fix = self.request.fix(" If it does not, name its columns with --*-columns.", "")
                    raise TrustrecError(f"{self.label}: its header {names[index]!r} says that it holds {holds}.{fix}")

    def _index(self, column: str) -> int:
        names = self.names or []
        for matches in (
            [index for index, name in enumerate(names) if name == column and not column.isdecimal()],
            [int(column) - 1] if column.isdecimal() and int(column) else [],
            [index for index, name in enumerate(names) if plain_name(name) == plain_name(column) != ""],
        ):
            if len(matches) == 1:
                return matches[0]
        numbers = [str(index + 1) for index in range(len(self.cells))]
        raise TrustrecError(f"{self.label}: {unknown('column', column, [*filter(None, names), *numbers])}")

    def _is_row_number(self, index: int) -> bool:
        """As pandas and R write them."""
        name = plain_name(self.names[index]) if self.names else None
        return name == "indexlevel0" or (index == 0 and name in ("", "unnamed0"))

    def _is_time(self, index: int) -> bool:
        return time_style(self.cells[index]).plain

    def _name(self, index: int) -> str:
        return repr(self.names[index]) if self.names and self.names[index] else f"column {index + 1}"

    def _unclear(self, cause: str) -> TrustrecError:
        shape = self.request.shape
        first = self.names or [column[0] for column in self.cells]
        shown = ", ".join(repr(cell[:30]) for cell in first[:12])
        example = ",".join(f"{word}={place + 1}" for place, word in enumerate(shape.example_header.split(",")))
        fix = self.request.fix(
            f"Say which is which, by name or number, with --*-columns, as in --*-columns {example}.",
            f"Give it a header such as {shape.example_header}.",
        )
        if self.request.option and not self.names and len(self.cells) > 4 and self._is_time(4):
            fix += " For the files of Extended Epinions, pass --layout epinions-extended."
        return TrustrecError(f"{self.label}: {cause}. It starts with {shown}. {fix}")
