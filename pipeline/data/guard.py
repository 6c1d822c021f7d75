"""The apostrophes that keep the text in a CSV file from being run as a formula, or misread.

The reader takes them off again with these same patterns, in sql/data/reading/guards.sql. Text that already has
apostrophes in such a place gets one more, so that no two ids become the same.
"""

import mmap
import re
from pathlib import Path

from ..db import DuckEngine, Query, sql
from ..db.duck import NUMBER_TYPE

# The patterns are written in what Python, DuckDB and Spark have in common.
_SIGNS = "-=+@\uff0d\uff1d\uff0b\uff20\ufe63\ufe66\ufe62\ufe6b"  # also at full width, and small
_SIGN = f"[{_SIGNS}]"
# Text that gets an apostrophe in front: a formula, and what the reader would take for a comment, for the number 11.0,
# or for rows that an open quote has joined.
GUARDED = rf"""(?s)[\s'"\xa0]*{_SIGN}.*|'*([#%]+(\s.*)?|[0-9]+\.0+|.*\n.*,.*|.*,.*\n.*)"""
NUMBER = r"[-+][0-9]*\.?[0-9]*"
# Some spreadsheets start a new cell after one of these, even inside quotes. So a formula there gets one too.
CELL_END, FORMULA = r"([;\t\r\n])", rf"""([ '"\xa0]*{_SIGN})"""

NUMBER_OR_TIME = re.compile(f"{NUMBER_TYPE}|BOOLEAN|DATE|TIME.*")


def guarded_text(text: str) -> str:
    """What guarded.sql does, for the few cells that Python writes."""
    is_guarded = re.fullmatch(GUARDED, text, re.ASCII) and not re.fullmatch(NUMBER, text)
    return "'" * bool(is_guarded) + re.sub(CELL_END + FORMULA, r"\1'\2", text)


def guarded(engine: DuckEngine, query: Query) -> Query:
    """The query's rows, guarded. So are its columns' names, since a pivot turns ids into names."""
    columns = [(guarded_text(name), not NUMBER_OR_TIME.fullmatch(kind)) for name, kind in engine.types(query)]
    rows = sql("data/exporting/guarded", rows=query, columns=columns)
    patterns = {"guard_start": GUARDED, "guard_number": NUMBER, "guard_inside": CELL_END + FORMULA}
    return rows.bind(**patterns) if any(is_text for _, is_text in columns) else rows


def has_guards(path: Path) -> bool:
    """Whether a formula was guarded."""
    signs = "|".join(map(re.escape, _SIGNS))
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return bool(re.search(rf"""'(?<![^\n\r\t,;"]')[\s'"]*({signs})""".encode(), content))
