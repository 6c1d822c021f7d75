"""A user's SELECT over a file, whose rows it sees as the table `file`."""

from contextlib import suppress
from dataclasses import replace

import duckdb

from ...core import TrustrecError, first_line
from ...db import Query, Relation, Scope, duckdb_only, rows_of, sql
from ...db.queries import as_subquery
from .cells import Cells, from_relation
from .request import Request


def column_names(header: list[str]) -> list[str]:
    """As a query spells them: in quotes only where SQL needs them, since users type these."""
    names = [name or f"column{place}" for place, name in enumerate(header, 1)]
    return [name if _is_bare(name) else '"{}"'.format(name.replace('"', '""')) for name in names]


def _is_bare(name: str) -> bool:
    is_word = name.isidentifier() and name.isascii()
    return name in ("user", "source", "target") or (is_word and duckdb.tokenize(name)[0][1].name == "identifier")


def selected(scope: Scope, cells: Cells, request: Request, text: str) -> Cells:
    """In a table without a header, a query that uses the first row's cells as names makes that row the header."""
    names, top = column_names(cells.header), column_names(cells.first_row)
    file = cells.typed or scope.table("data/reading/file", lines=cells.lines(cells.width), cells=cells)
    try:
        query = as_subquery(scope, Query("query", text))
        is_open = not (any(cells.header) or cells.typed)
        uses_top = is_open and not _binds(scope, query, names) and _binds(scope, query, top)
        file = cells.typed or _with_numbers(scope, file, cells.width, has_header=uses_top)
        rows = scope.table("data/reading/selected", file=file, names=top if uses_top else names, query=query)
    except (TrustrecError, duckdb.ProgrammingError, duckdb.DataError) as error:
        raise TrustrecError(
            f"The query of {request.own('from')} fails: {first_line(error).rstrip('.!')}. "
            f"The table `file` has the columns {', '.join(names[:20])}."
        ) from None
    result = from_relation(scope, f"{cells.label} (query)", cells.form, rows_of(rows))
    kept = ("from_text", "decimal_comma", "doubtful_word", "symmetric", "paths")
    origin = f"({text.rstrip().rstrip(';')})" if any(result.names) else "file"
    return replace(result, origin=origin, **{name: getattr(cells, name) for name in kept})


def _binds(scope: Scope, query: Query, names: list[str]) -> bool:
    """Tried on a cursor of its own, since a failure ends the transaction."""
    file = f"(select {', '.join(['null'] * len(names))})"
    with duckdb_only(scope.engine, "A query").connection.cursor() as apart, suppress(duckdb.Error):
        return bool(apart.sql(sql("data/reading/selected", file=file, names=names, query=query).text).columns)
    return False


def _with_numbers(scope: Scope, rows: Relation, width: int, *, has_header: bool) -> Query:
    """A column of text becomes numbers only where that changes no cell, so that 007 stays 007."""
    rows = scope.table(Query("rows", f"from {rows} offset 1")) if has_header else rows
    *types, too_long = scope.engine.table(sql("data/reading/number_types", rows=rows, width=width)).rows[0]
    if too_long:
        raise TrustrecError(
            f"the row that starts with {too_long[:60]!r} has more than the {width} fields of the "
            "others. Put quotes around any field that holds the separator."
        )
    return sql("data/reading/typed_file", rows=rows, types=types)
