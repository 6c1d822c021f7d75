"""A user's own statements: what only reads, and what can stand inside another query."""

import duckdb

from ..core.errors import TrustrecError
from .duck import DuckEngine
from .engine import Engine, rows_of, shape_of
from .scope import Scope
from .templates import Query, sql

READING = ("SELECT", "EXPLAIN", "PRAGMA", "CALL")
READ_ONLY = "Queries are read-only. To run any other statement, add --write."


def refuse_writes(engine: Engine, query: Query, *, writable: bool) -> None:
    """Only a `writable` connection needs guarding against a write inside a WITH or an EXPLAIN ANALYZE."""
    if not isinstance(engine, DuckEngine):
        from .spark.dialect import parse

        parse(query.text)  # refuses all but a query
        return
    for statement in _statements(engine, query.text):
        kind = statement.type.name
        if kind not in READING and not _is_select(engine, statement):
            raise TrustrecError(READ_ONLY)
        if writable and kind in ("SELECT", "EXPLAIN"):
            parameters = {name: value for name, value in query.parameters.items() if name in statement.named_parameters}
            engine.execute(sql("db/browse/read_only"))
            try:
                engine.execute(Query(query.name, statement.query, parameters), "explain " if kind == "SELECT" else "")
            except duckdb.TransactionException:
                raise TrustrecError(READ_ONLY) from None
            finally:
                engine.connection.rollback()


def as_subquery(scope: Scope, query: Query) -> Query:
    """The one SELECT in the text, without its semicolon."""
    engine = scope.engine.duck("A query")
    first, *others = _statements(engine, query.text)
    if others or not _is_select(engine, first):
        raise TrustrecError("Give one SELECT, or the name of a relation.")
    bare = Query(query.name, _bare(first.query), query.parameters)
    if first.type.name == "SELECT":
        return bare
    # A PIVOT first looks up its columns, and so cannot share a statement with parameters.
    return rows_of(scope.table(bare))


def _statements(engine: DuckEngine, text: str) -> list[duckdb.Statement]:
    if statements := engine.connection.extract_statements(text):
        return statements
    raise TrustrecError("The query is empty.")


def _is_select(engine: DuckEngine, statement: duckdb.Statement) -> bool:
    """DuckDB gives a PIVOT the same type as some writes. Only a query can be a subquery."""
    if statement.type.name != "MULTI":
        return statement.type.name == "SELECT"
    try:
        engine.connection.extract_statements(shape_of(Query("statement", _bare(statement.query))).text)
    except duckdb.ParserException:
        return False
    return True


def _bare(statement: str) -> str:
    encoded = statement.encode()  # tokens are placed by byte
    ends = (start for start, _ in duckdb.tokenize(statement) if encoded[start : start + 1] == b";")
    return encoded[: next(ends, None)].decode()
