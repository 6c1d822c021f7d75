"""Writes rows as an xlsx sheet, in which text stays text."""

import math
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from ...core.console import progress
from ...core.errors import TrustrecError
from ...db.engine import rows_of
from ...db.scope import Scope
from ...db.templates import Query

MOST_ROWS = 2**20 - 1  # below the header
MOST_COLUMNS = 2**14
LONGEST_TEXT = 2**15 - 1
LARGEST_EXACT = 10**15  # a spreadsheet keeps 15 digits
FIRST_YEAR = 1901


def write_sheet(scope: Scope, query: Query, path: Path) -> int:
    table = scope.table("data/exporting/first_rows", rows=query, most=MOST_ROWS + 1)
    try:
        count = scope.engine.count(table)
        columns, rows = scope.engine.stream(rows_of(table))
        if count > MOST_ROWS or len(columns) > MOST_COLUMNS:
            raise _too_large(f"{MOST_ROWS:,} rows of {MOST_COLUMNS:,} columns")
        with (
            Workbook(path, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True}) as book,
            progress("Writing the sheet", count) as advance,
        ):
            sheet = _Sheet(book, columns)
            for number, row in enumerate(rows, 1):
                for place, value in enumerate(row):
                    sheet.write(number, place, value)
                if number % 1000 == 0:
                    advance(1000)
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError behind it
    scope.drop(table)
    return count


class _Sheet:
    def __init__(self, book: Any, columns: list[str]) -> None:
        self._cells = book.add_worksheet("trustrec")
        # The format "@" keeps a cell text even after someone edits it.
        self._text = book.add_format({"num_format": "@"})
        self._day = book.add_format({"num_format": "yyyy-mm-dd"})
        self._time = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self._cells.freeze_panes(1, 0)
        self._cells.set_column(0, len(columns) - 1, 19)
        for place, name in enumerate(columns):
            self.write(0, place, name)

    def write(self, row: int, place: int, value: object) -> None:
        if isinstance(value, str):
            self._write_text(row, place, value)
        elif isinstance(value, bool):
            self._cells.write_boolean(row, place, value)
        elif (isinstance(value, float) and math.isfinite(value)) or (
            isinstance(value, int | Decimal) and -LARGEST_EXACT < value < LARGEST_EXACT
        ):
            self._cells.write_number(row, place, value)
        elif isinstance(value, datetime) and value.year >= FIRST_YEAR:
            moment = value.astimezone(UTC).replace(tzinfo=None) if value.tzinfo else value
            self._cells.write_datetime(row, place, moment, self._time)
        elif isinstance(value, date) and value.year >= FIRST_YEAR:
            self._cells.write_datetime(row, place, value, self._day)
        elif value is not None:
            self._write_text(row, place, str(value))

    def _write_text(self, row: int, place: int, text: str) -> None:
        if len(text) > LONGEST_TEXT:
            raise _too_large(f"{LONGEST_TEXT:,} characters in a cell")
        if text.startswith("<r>"):
            # XlsxWriter would take it for markup. In pieces, it is escaped.
            self._cells.write_rich_string(row, place, text[0], text[1], text[2:], self._text)
        else:
            self._cells.write_string(row, place, text, self._text)


def _too_large(limit: str) -> TrustrecError:
    return TrustrecError(f"An xlsx sheet holds {limit}, and this is more. Write .parquet or .csv, or select less.")
