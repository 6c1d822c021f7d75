"""A user's own statements: what only reads, and what can stand inside another query."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

import duckdb

from ..core import TrustrecError, option
from .duck import DuckEngine, duckdb_only
from .engine import Engine, rows_of, shape_of
from .scope import Scope
from .templates import Query
lazy from .spark.dialect import parse

READING = ("SELECT", "EXPLAIN", "PRAGMA", "CALL")
QUERY_STARTS = ("select", "with", "from", "values", "unpivot", "(")
_log_in_use = threading.Lock()  # all connections to a file share one log


def refuse_writes(engine: Engine, query: Query, *, writable: bool) -> None:
    """Only a `writable` connection needs guarding against a write inside a WITH or an EXPLAIN ANALYZE."""
    if not isinstance(engine, DuckEngine):
        parse(query.text)  # refuses all but a query
        return
    for statement in _statements(engine, query.text):
        kind = statement.type.name
        if kind not in READING and not _is_select(engine, statement):
            raise _read_only()
        if writable and kind in ("SELECT", "EXPLAIN"):
            parameters = {name: value for name, value in query.parameters.items() if name in statement.named_parameters}
            engine.execute(Query("read only", "begin transaction read only"))
            try:
                engine.execute(Query(query.name, statement.query, parameters), "explain " if kind == "SELECT" else "")
            except duckdb.TransactionException:
                raise _read_only() from None
            finally:
                engine.connection.rollback()


def as_subquery(scope: Scope, query: Query) -> Query:
    """The one SELECT in the text, without its semicolon."""
    engine = duckdb_only(scope.engine, "A query")
    first, *others = _statements(engine, query.text)
    if others or not _is_select(engine, first):
        raise TrustrecError("Give one SELECT.")
    bare = Query(query.name, _bare(first.query), query.parameters)
    if first.type.name == "SELECT":
        return bare
    # A PIVOT first looks up its columns, and so cannot share a statement with parameters.
    return rows_of(scope.table(bare))


def reads_as_query(text: str) -> bool:
    """Whether the text is meant as a query, even one with a mistake, and not as the name of a file or a sheet."""
    if len(tokens := _tokens(text.lower())) < 2:
        return False
    first, second, *_ = tokens
    return first.strip() in QUERY_STARTS and (first == "(" or first[-1].isspace() or second[0] in "(*")


def mentions(text: str, *names: str) -> bool:
    """Whether a query has one of these names, other than in a comment or a string."""
    return any(token.strip().strip('"') in names for token in _tokens(text.lower()))


def with_limits_at_most(text: str, most: int) -> str:
    tokens = _tokens(text)
    for place, (word, count) in enumerate(pairwise(tokens), 1):
        if word.strip().lower() == "limit" and count.strip().replace("_", "").isdecimal():
            tokens[place] = f"{min(int(count), most)} "
    return "".join(tokens)


def is_query(engine: DuckEngine, text: str) -> bool:
    try:
        return [_is_select(engine, statement) for statement in engine.connection.extract_statements(text)] == [True]
    except duckdb.Error:
        return False


@contextmanager
def files_opened(engine: DuckEngine) -> Iterator[list[str]]:
    """Yields a list that, afterwards, holds the paths that DuckDB opened meanwhile."""
    paths: list[str] = []
    with _log_in_use, engine.connection.cursor() as apart:  # it works on if the engine's transaction fails
        apart.execute("call enable_logging('FileSystem')")
        try:
            yield paths
            logged = apart.execute("select distinct path from duckdb_logs_parsed('FileSystem') where op = 'OPEN'")
            paths.extend(path for (path,) in logged.fetchall())
        finally:
            apart.execute("call disable_logging(); call truncate_duckdb_logs()")


def _tokens(text: str) -> list[str]:
    """Each with the blanks that follow it, and a blank in place of a comment."""
    encoded, tokens = text.encode(), duckdb.tokenize(text)  # tokens are placed by byte
    spans = zip(tokens, [*(start for start, _ in tokens[1:]), None], strict=False)
    words = [""]
    for (start, kind), end in spans:
        if kind.name == "comment":
            words[-1] += " "
        else:
            words.append(encoded[start:end].decode())
    return words[1:]


def _read_only() -> TrustrecError:
    return TrustrecError(f"Queries are read-only. To run any other statement, add {option('write', True)}.")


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
