"""Writes rows as an xlsx sheet, in which text stays text."""

import math
from datetime import UTC, date, datetime
from decimal import Decimal
from itertools import chain
from pathlib import Path

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from ...core import TrustrecError, progress
from ...db import Query, Scope, rows_of

MOST_ROWS = 2**20 - 1  # below the header
MOST_COLUMNS = 2**14
LONGEST_TEXT = 2**15 - 1
LARGEST_EXACT = 10**15  # a spreadsheet keeps 15 digits
FIRST_YEAR = 1901
# The format "@" keeps a cell text even after someone edits it.
FORMATS = {str: "@", date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss"}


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
            sheet = book.add_worksheet("trustrec")
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, len(columns) - 1, 19)
            formats = {kind: book.add_format({"num_format": code}) for kind, code in FORMATS.items()}
            for number, row in enumerate(chain([columns], rows)):
                for place, value in enumerate(map(_cell, row)):
                    if not isinstance(value, str):
                        sheet.write(number, place, value, formats.get(type(value)))
                    elif value.startswith("<r>"):  # XlsxWriter would take it for markup. In pieces, it is escaped.
                        sheet.write_rich_string(number, place, value[0], value[1], value[2:], formats[str])
                    else:
                        sheet.write_string(number, place, value, formats[str])
                if number % 1000 == 999:
                    advance(1000)
    except FileCreateError as error:
        raise error.args[0] from None  # the OSError behind it
    scope.drop(table)
    return count


def _cell(value: object) -> object:
    """What a sheet cannot hold as a number or a date becomes text."""
    if value is None or (isinstance(value, float) and math.isfinite(value)):
        return value
    if isinstance(value, int | Decimal) and -LARGEST_EXACT < value < LARGEST_EXACT:
        return value
    if isinstance(value, date) and value.year >= FIRST_YEAR:
        return value.astimezone(UTC).replace(tzinfo=None) if isinstance(value, datetime) and value.tzinfo else value
    if len(text := str(value)) > LONGEST_TEXT:
        raise _too_large(f"{LONGEST_TEXT:,} characters in a cell")
    return text


def _too_large(limit: str) -> TrustrecError:
    return TrustrecError(f"An xlsx sheet holds {limit}, and this is more. Write .parquet or .csv, or select less.")
