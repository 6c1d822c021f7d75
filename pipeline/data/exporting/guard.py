"""Keeps a spreadsheet from running the text in a CSV file as a formula."""

import mmap
import re
from pathlib import Path

from ...db.duck import DuckEngine
from ...db.engine import shape_of
from ...db.templates import Query, sql

_NUMBER_OR_TIME = re.compile(r"U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|FLOAT|DOUBLE|DECIMAL.*|BOOLEAN|DATE|TIME.*")


def guarded(engine: DuckEngine, query: Query) -> Query:
    """The query's rows, with an apostrophe before any text that a spreadsheet would run."""
    described = engine.execute(shape_of(query)).description or []
    names = engine.table(sql("data/exporting/header").bind(names=[column[0] for column in described])).rows
    is_text = (not _NUMBER_OR_TIME.fullmatch(str(column[1])) for column in described)
    columns = [(name, text) for (name,), text in zip(names, is_text, strict=True)]
    return sql("data/exporting/guarded", rows=query, columns=columns)


def has_guards(path: Path) -> bool:
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        return bool(re.search(rb"""'(?<![^\n,"]')\s*[-=+@]""", content))
