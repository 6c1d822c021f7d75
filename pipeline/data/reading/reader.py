"""The reader's one entry point, and what it says of bad rows."""

from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import duckdb

from ...core import Source, TrustrecError, option, printable
from ...db import DuckEngine, Query, Relation, Scope, duckdb_only, no_rows, only, sql
from ...db.spilling import scratch_folder
from .. import guard
from . import doubts
from .columns import Layout
from .left_out import check_filter, check_left_out
from .queries import selected
from .request import Request
from .shapes import DISTRUST, FILTER, MISSING, TIME, Shape
from .sources import open_source
from .text import keep_empty_lines, unparsed
lazy from .cluster import open_on_cluster


@dataclass(frozen=True)
class Reading:
    """A table that was read, and how."""

    label: str
    form: str
    columns: str = ""  # in words, for a summary
    relation: Relation = ""  # the fields of the shape's roles, `others`, and a `position` that rises down the table
    rejected: Relation = ""  # line, cause and content, if there are bad rows
    found: dict[str, str] = field(default_factory=dict)  # each field's column: its name, or "column 3"
    left_out: tuple[str, ...] = ()
    left_out_numbers: tuple[int, ...] = ()  # from 1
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
    nothing = no_rows(**{role.field: role.type for role in shape.roles}, others="varchar[]", position="bigint")
    with ExitStack() as stack:
        if isinstance(scope.engine, DuckEngine):
            cells = open_source(scope, source, request, stack.enter_context(scratch_folder(scope.engine)), stack)
        else:
            cells = open_on_cluster(scope, source, request)
        try:
            if request.query and cells.form != "database" and cells.top:
                cells, request = selected(scope, cells, request, request.query), replace(request, part=None)
            doubts.check_lengths(cells, request)
            reading = Reading(cells.label, cells.form, relation=nothing)
            reading = _read_rows(scope, Layout(cells, request), reading) if cells.top else reading
        except duckdb.InvalidInputException as error:
            raise unparsed(cells, error) from None
    if not reading.rows and not request.allow_empty:
        raise TrustrecError(f"{cells.label} holds no {shape.noun}. Check that it is the right one, and complete.")
    paths = tuple(path.resolve() for path in cells.paths)
    return replace(reading, symmetric=cells.symmetric, paths=paths, doubtful_word=cells.doubtful_word)


def _read_rows(scope: Scope, layout: Layout, reading: Reading) -> Reading:
    engine, cells, request, shape = scope.engine, layout.cells, layout.request, layout.shape
    if layout.time.format:
        duckdb_only(engine, f"Reading the times of {cells.label} as {layout.time.description}")
    if shape.is_data and not request.columns:
        doubts.check_columns(layout)
        check_left_out(engine, layout)
    if shape is FILTER:
        check_filter(engine, cells, {name: column.index for name, column in layout.fields.items()})
    # In memory an empty column takes as much room as a full one, so only those in use are kept.
    in_use = dict.fromkeys([*layout.fields, "value", "remark"], True)
    in_use |= {"others": request.keep_others, "line as rowid": cells.numbered}
    remarked = sql("data/reading/remarked", checked=_checked(layout))
    rows = scope.table(only(remarked, *(column for column, is_used in in_use.items() if is_used)))
    counts = engine.record(sql("data/reading/counts", rows=rows, ids=layout.ids, marks=cells.marks))
    has_apostrophes = counts.pop("apostrophes")
    spelling = {TIME: f" ({layout.time.description})"} if layout.time.description else {}
    reading = replace(
        reading,
        columns=", ".join(f"{role.word} = {column}{spelling.get(role, '')}" for role, column in layout.places.items()),
        found={name: column.name or str(column) for name, column in layout.fields.items()},
        left_out=tuple(column.name or str(column) for column in layout.left_out),
        left_out_numbers=tuple(column.index + 1 for column in layout.left_out),
        **counts,
    )
    if reading.bad_rows:
        reading = _with_rejected(scope, layout, reading, rows)
    if shape is DISTRUST and engine.record(sql("data/reading/signs", rows=rows))["has_both"]:
        raise TrustrecError(f"{cells.label} has both positive and negative weights. Pass it as {option('trust')}.")
    guards = None
    if has_apostrophes:
        guards = scope.table("data/reading/guards", rows=rows, ids=layout.ids, from_text=cells.from_text, guard=guard)
    settings = {"shape": shape, "found": reading.found, "keeps_others": request.keep_others}
    given = sql("data/reading/usable", rows=rows, guards=guards, **settings)
    if shape.is_data and not request.published:
        doubts.check_row_numbers(engine, layout, given)
        doubts.check_first_row(engine, layout, given)
    return replace(reading, relation=given, unguarded=engine.count(guards) if guards else 0)


def _checked(layout: Layout, skip: int = 0) -> Query:
    """From the cells to the text of each field, then to its type, and then to each row's problem."""
    fields = sql("data/reading/fields", lines=layout.cells.lines(layout.least_width, skip), layout=layout)
    typed = layout.time.read(sql("data/reading/typed", fields=fields, layout=layout))
    return sql("data/reading/checked", typed=typed, layout=layout, missing=MISSING)


def _with_rejected(scope: Scope, layout: Layout, reading: Reading, rows: str) -> Reading:
    """Reads the source again to number its bad rows, and refuses them unless they may be skipped."""
    cells, request = layout.cells, layout.request
    bad_places = scope.engine.record(sql("data/reading/bad_places", rows=rows))
    if cells.copy:
        keep_empty_lines(cells.copy)
    # Without quotes a row is a line, so the lines known to be good need no second reading.
    skip = bad_places["rows_before"] if cells.copy and not cells.quoted else 0
    bad = sql("data/reading/rejected", checked=_checked(layout, skip), layout=layout, skip=skip)
    rejected = scope.table(bad.bind(joint=cells.separator or ","))
    options = {"trust": option("trust"), "or_format": request.if_load(f", or pass {option('time_format')}")}
    first = scope.engine.record(sql("data/reading/first_rejected", rejected=rejected).bind(**options))
    place, fix = f"{'line' if cells.separator else 'row'} {first['line']}: {printable(first['cause'])}", first["fix"]
    if reading.bad_rows > reading.rows:  # then the few that pass may well be misread too
        share = "Most rows cannot" if reading.rows else "No row can"
        others = request.if_load(f" {request.own('columns')} chooses others.")
        raise TrustrecError(f"{cells.label}, {place}. {fix}. {share} be read with {reading.columns}.{others}")
    if not (request.skip_bad_rows or (request.published and reading.bad_rows == 1 and bad_places["at_end"])):
        others = f" It is the first of {reading.bad_rows:,} bad rows." if reading.bad_rows > 1 else ""
        fix += request.if_load(f", or leave bad rows out with {option('skip_bad_rows', True)}")
        raise TrustrecError(f"{cells.label}, {place}.{others} {fix}.")
    return replace(reading, rejected=rejected, first_bad_row=place)
