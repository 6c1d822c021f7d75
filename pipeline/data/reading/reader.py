"""Reads a user's table, in whatever form it comes, into a scratch relation."""

import os
import re
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import duckdb

from ...core.console import printable
from ...core.errors import TrustrecError
from ...core.paths import user_path
from ...db.duck import DuckEngine
from ...db.engine import Engine
from ...db.scope import Scope
from ...db.spilling import scratch_folder
from ...db.templates import Query, Relation, sql
from .cells import Cells, find_line, keep_empty_lines
from .layout import ROW_COUNT, RULE
from .request import Request
from .shapes import (
    DISTRUST,
    DISTRUST_WORDS,
    MISSING,
    TRUST_WORDS,
    Shape,
)
from .sources import Source, open_source
from .unpack import unreadable

if TYPE_CHECKING:
    from ...db.spark.engine import SparkEngine

FIXES = {
    "short": "Complete the row",
    "long": "Put quotes around any field that holds the separator",
    "quote": "Close the quote",
    "no id": "Fill it in or remove the row",
    "rounded id": "Export the ids as text",
    "thousands": "Write it with a decimal point or without the comma",
    "value": "Correct it",
    "word": "Use a number, or a word such as trust, follow, friend, distrust, block or foe",
    "trust": "Pass a list with both signs as --trust",
    "negative": "Correct it",
    "scale": "Correct it or the scale",
    "time": "Write it as 2024-01-31 or 2024-01-31 12:00:00",
}


@dataclass(frozen=True)
class Reading:
    """How a table was read."""

    label: str
    form: str
    columns: str
    timed: bool
    rows: int
    comments: int = 0
    misprints: int = 0
    placeholder_ids: int = 0
    bad_rows: int = 0
    first_bad_row: str = ""
    doubtful_word: str = ""
    unguarded: int = 0
    relation: Relation = ""
    rejected: Relation = ""
    # The header's name, or "column 3", of each field that a column fills.
    found: dict[str, str] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()
    # The file says that each edge holds both ways.
    symmetric: bool = False
    paths: tuple[Path, ...] = ()

    @property
    def has_values(self) -> bool:
        return "value" in self.found


def read(scope: Scope, source: Source, shape: Shape, **options: Any) -> Reading:
    """The reading's `relation` has the fields of the shape's roles, and a `position` that rises down the table."""
    name = scope.reserve("given")
    return replace(read_table(scope.engine, name, source, shape, **options), relation=name, rejected=f"{name}_rejected")


def read_table(engine: Engine, name: str, source: Source, shape: Shape, **options: Any) -> Reading:
    """Defines `name`, with the fields of the shape's roles and a `position` that rises down the table.

    The options are the fields of `Request`. Rows that were skipped are in `<name>_rejected`, if there are any.
    """
    request = Request(shape, **options)
    if request.allow_no_values and not request.published:
        roles = tuple(replace(role, optional=True) if role.field == "value" else role for role in shape.roles)
        request = replace(request, shape=replace(shape, roles=roles))
    if request.published:
        request = replace(request, columns=request.published.columns, separator="\t")
    with ExitStack() as stack:
        cells, folder = _open(engine, source, request, stack)
        given = [role.field for role in cells.layout.columns]
        try:
            engine.define(f"{name}_rows", _query("rows", cells, request))
        except duckdb.InvalidInputException as error:
            raise _unparsed(cells, error, folder) from None
        counts = engine.record(sql("data/reading/counts", rows=f"{name}_rows", shape=shape, marks=cells.marks))
        ends_badly, both_signs = counts.pop("ends_badly"), counts.pop("both_signs")
        rows_before_bad = counts.pop("rows_before_bad")
        reading = Reading(cells.label, cells.form, str(cells.layout), "time" in given, **counts)
        layout = cells.layout
        names = [(layout.names or [""] * layout.width)[n] or f"column {n + 1}" for n in range(layout.width)]
        path = user_path(source) if isinstance(source, str | os.PathLike) else None
        reading = replace(
            reading,
            doubtful_word=cells.doubtful_word,
            found={role.field: names[index] for role, index in layout.columns.items()},
            left_out=tuple(name for index, name in enumerate(names) if index not in layout.columns.values()),
            symmetric=cells.symmetric,
            paths=(path.resolve(),) if path and os.path.exists(path) else (),  # noqa: PTH110
        )
        if reading.bad_rows:
            keep_empty_lines(cells, folder)
            # Without quotes a row is a line, so the lines known to be good need no second reading.
            skip = rows_before_bad if cells.is_text and not cells.quoted else 0
            engine.define(f"{name}_rejected", _query("rejected", cells, request, skip))
            first = engine.record(sql("data/reading/first_rejected", rejected=f"{name}_rejected"))
            place = f"{'line' if cells.is_text else 'row'} {first['line']}"
            reading = replace(reading, first_bad_row=f"{place}: {printable(first['cause'])}")
            cut_short = request.published and reading.bad_rows == 1 and ends_badly
            if not (request.skip_bad_rows or cut_short) or not reading.rows:
                raise _bad_rows(reading, first["problem"], request)
    if not reading.rows and not request.allow_empty:
        raise TrustrecError(f"{cells.label} holds no {shape.noun}. Check that it is the right one, and complete.")
    if shape is DISTRUST and both_signs:
        raise TrustrecError(f"{cells.label} has both positive and negative weights. Pass it as --trust.")
    if request.unguard and "apostrophe" in cells.marks and reading.rows:
        reading = replace(reading, **engine.record(sql("data/reading/guards", rows=f"{name}_rows", shape=shape)))
    usable = sql("data/reading/usable", rows=f"{name}_rows", shape=shape, given=given, unguard=reading.unguarded > 0)
    engine.define(name, usable, lazy=True)
    return reading


def _open(engine: Engine, source: Source, request: Request, stack: ExitStack) -> tuple[Cells, Path]:
    """The cells, and the folder of their local copy. Spark makes none."""
    if isinstance(engine, DuckEngine):
        folder = stack.enter_context(scratch_folder(engine))
        return open_source(engine, source, request, folder, stack), folder
    from .cluster import open_on_cluster

    return open_on_cluster(cast("SparkEngine", engine), source, request), Path()


def _query(template: str, cells: Cells, request: Request, skip: int = 0) -> Query:
    layout = cells.layout
    if not layout.columns:
        return sql("data/reading/nothing", shape=request.shape)
    query = sql(
        f"data/reading/{template}",
        cells=cells,
        layout=layout,
        skip=skip,
        shape=request.shape,
        scale=request.scale,
        published=request.published,
        missing=MISSING,
        table_end=f"{RULE.pattern}|{ROW_COUNT.pattern}",
        words={1: TRUST_WORDS, -1: DISTRUST_WORDS},
    )
    header = [layout.names[index] for index in layout.columns.values()] if layout.names else []
    parameters = {
        **cells.parameters,
        **{f"name{place}": name for place, name in enumerate(header)},
        "formats": list(layout.time.formats),
    }
    return query.bind(**{key: value for key, value in parameters.items() if f"${key}" in query.text})


def _bad_rows(reading: Reading, problem: str, request: Request) -> TrustrecError:
    fix = FIXES[problem] + (request.fix(", or pass --time-format", "") if problem == "time" else "")
    if not reading.rows:
        columns = request.fix(" --*-columns chooses others.", "")
        return TrustrecError(
            f"{reading.label}, {reading.first_bad_row}. {fix}. No row can be read with {reading.columns}.{columns}"
        )
    others = f" It is the first of {reading.bad_rows:,} bad rows." if reading.bad_rows > 1 else ""
    skip = request.fix(", or leave bad rows out with --skip-bad-rows", "")
    return TrustrecError(f"{reading.label}, {reading.first_bad_row}.{others} {fix}{skip}.")


def _unparsed(cells: Cells, error: Exception, folder: Path) -> TrustrecError:
    """With broken quotes it is unknown where rows end, so they cannot be skipped."""
    found = re.search(r"CSV Error on Line: (\d+)\s+Original Line: \s*(.{0,80})", str(error))
    if not found:
        return unreadable(cells.label, error)
    line = cells.layout.first_line - 1 + find_line(folder, found[2], int(found[1]))
    cause = "it has far more fields than the others" if "Expected Number" in str(error) else "a quote is not closed"
    return TrustrecError(
        f'{cells.label}, line {line}: {cause}. Put quotes around the whole field, and write a quote inside it as "".'
    )
