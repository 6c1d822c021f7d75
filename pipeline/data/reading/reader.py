"""The reader's one entry point, and what it says of bad rows."""

from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import duckdb

from ...core.console import printable
from ...core.errors import TrustrecError
from ...core.terms import option
from ...db.duck import DuckEngine
from ...db.scope import Scope
from ...db.spilling import scratch_folder
from ...db.templates import Query, Relation, sql
from ..exporting import guard
from . import doubts
from .cells import Cells
from .columns import Layout, choose_layout
from .queries import is_query, selected
from .request import Request, Source
from .shapes import DISTRUST, MISSING, TIME, Shape
from .sources import open_source
from .text import keep_empty_lines, unparsed

FIXES = {
    "short": "Complete the row",
    "long": "Put quotes around any field that holds the separator",
    "quote": "Close the quote",
    "no id": "Fill it in or remove the row",
    "rounded id": "Export the ids as text",
    "thousands": "Write it with a decimal point or without the comma",
    "word": "Use a number, or a word such as trust, follow, friend, distrust, block or foe",
    "scale": "Correct it or the scale",
    "time": "Write it as 2024-01-31, 2024-01-31 12:00:00 or 2024-01-31 12:00:00+02:00",
}


@dataclass(frozen=True)
class Reading:
    """A table that was read, and how."""

    label: str
    form: str
    columns: str = ""  # in words, for a summary
    relation: Relation = ""  # the fields of the shape's roles, and a `position` that rises down the table
    rejected: Relation = ""  # line, cause and content, if there are bad rows
    found: dict[str, str] = field(default_factory=dict)  # each field's column: its name, or "column 3"
    left_out: tuple[str, ...] = ()
    symmetric: bool = False  # the file says that each edge holds both ways
    paths: tuple[Path, ...] = ()
    doubtful_word: str = ""
    rows: int = 0
    comments: int = 0
    misprints: int = 0
    placeholder_ids: int = 0
    unguarded: int = 0
    bad_rows: int = 0
    first_bad_row: str = ""

    @property
    def has_values(self) -> bool:
        return "value" in self.found

    @property
    def timed(self) -> bool:
        return "time" in self.found


def read(scope: Scope, source: Source, shape: Shape, **options: Any) -> Reading:
    """The options are the fields of `Request`."""
    request = Request(shape, **options)
    if request.published:
        request = replace(request, columns=request.published.columns, separator="\t")
    query = request.part if is_query(request.part) else None
    with ExitStack() as stack:
        if isinstance(scope.engine, DuckEngine):
            folder = stack.enter_context(scratch_folder(scope.engine))
            cells = open_source(scope, source, request, folder, stack)
        else:
            from .cluster import open_on_cluster

            cells = open_on_cluster(scope, source, request)
        try:
            if query and cells.form != "database" and cells.sample.first_line:
                cells, request = selected(scope, cells, request, query), replace(request, part=None)
            reading = Reading(cells.label, cells.form, relation=sql("data/reading/nothing", shape=shape))
            reading = _read_rows(scope, cells, request, reading) if cells.sample.first_line else reading
        except duckdb.InvalidInputException as error:
            raise unparsed(cells, error) from None
    if not reading.rows and not request.allow_empty:
        raise TrustrecError(f"{cells.label} holds no {shape.noun}. Check that it is the right one, and complete.")
    paths = tuple(path.resolve() for path in cells.paths)
    return replace(reading, symmetric=cells.symmetric, paths=paths, doubtful_word=cells.doubtful_word)


def _read_rows(scope: Scope, cells: Cells, request: Request, reading: Reading) -> Reading:
    engine, shape, sample = scope.engine, request.shape, cells.sample
    doubts.check_shape(cells, request)
    layout = choose_layout(cells, request)
    if layout.time.formats:
        engine.duck(f"Reading the times of {cells.label} as {layout.time.description}")
    if shape.is_data and not request.columns:
        doubts.check_columns(engine, cells, layout, request)
    checked = _checked(cells, layout, request)
    rows = scope.table("data/reading/rows", checked=checked, cells=cells, layout=layout, request=request)
    ids = [role.field for role in layout.places if role.is_id]
    counts = engine.record(sql("data/reading/counts", rows=rows, ids=ids, marks=cells.marks))
    has_apostrophes = counts.pop("apostrophes")
    names = [name or f"column {place}" for place, name in enumerate(sample.names, 1)]
    spelling = {TIME: f" ({layout.time.description})"} if layout.time.description else {}
    reading = replace(
        reading,
        columns=", ".join(f"{r.word} = {sample.name(n)}{spelling.get(r, '')}" for r, n in layout.places.items()),
        found={role.field: names[index] for role, index in layout.places.items()},
        left_out=tuple(name for index, name in enumerate(names) if index not in layout.places.values()),
        **counts,
    )
    if reading.bad_rows:
        reading = _with_rejected(scope, cells, layout, request, reading, rows)
    if shape is DISTRUST and engine.record(sql("data/reading/signs", rows=rows))["has_both"]:
        raise TrustrecError(f"{cells.label} has both positive and negative weights. Pass it as {option('trust')}.")
    guards = None
    if has_apostrophes:
        guards = scope.table("data/reading/guards", rows=rows, ids=ids, from_text=cells.from_text, guard=guard)
    given = sql("data/reading/usable", rows=rows, guards=guards, shape=shape, found=reading.found)
    if shape.is_data and not request.published:
        doubts.check_row_numbers(engine, cells, layout, request, given)
        doubts.check_first_row(engine, cells, layout, request, given)
    return replace(reading, relation=given, unguarded=engine.count(guards) if guards else 0)


def _checked(cells: Cells, layout: Layout, request: Request, skip: int = 0) -> Query:
    lines = cells.lines(layout.least_width, skip)
    checked = sql("data/reading/checked", lines=lines, cells=cells, layout=layout, request=request, missing=MISSING)
    return checked.bind(formats=list(layout.time.formats)) if layout.time.formats else checked


def _with_rejected(
    scope: Scope, cells: Cells, layout: Layout, request: Request, reading: Reading, rows: str
) -> Reading:
    """Reads the source again to number its bad rows, and refuses them unless they may be skipped."""
    bad_places = scope.engine.record(sql("data/reading/bad_places", rows=rows))
    if cells.copy:
        keep_empty_lines(cells.copy)
    # Without quotes a row is a line, so the lines known to be good need no second reading.
    skip = bad_places["rows_before"] if cells.copy and not cells.quoted else 0
    checked = _checked(cells, layout, request, skip)
    bad = sql("data/reading/rejected", checked=checked, cells=cells, layout=layout, request=request, skip=skip)
    rejected = scope.table(bad.bind(joint=cells.separator or ","))
    first = scope.engine.record(sql("data/reading/first_rejected", rejected=rejected))
    place = f"{'line' if cells.separator else 'row'} {first['line']}: {printable(first['cause'])}"
    fix = FIXES.get(first["problem"], "Correct it")
    fix += request.fix(f", or pass {option('time_format')}") if first["problem"] == "time" else ""
    fix = f"Pass a table with both signs as {option('trust')}" if first["problem"] == "trust" else fix
    if reading.bad_rows > reading.rows:  # then the few that pass may well be misread too
        share = "Most rows cannot" if reading.rows else "No row can"
        others = request.fix(f" {request.own('columns')} chooses others.")
        raise TrustrecError(f"{cells.label}, {place}. {fix}. {share} be read with {reading.columns}.{others}")
    if not (request.skip_bad_rows or (request.published and reading.bad_rows == 1 and bad_places["at_end"])):
        others = f" It is the first of {reading.bad_rows:,} bad rows." if reading.bad_rows > 1 else ""
        fix += request.fix(f", or leave bad rows out with {option('skip_bad_rows', True)}")
        raise TrustrecError(f"{cells.label}, {place}.{others} {fix}.")
    return replace(reading, rejected=rejected, first_bad_row=place)
