"""Hands rows to a solver as NumPy arrays, and takes its answer back."""

from collections.abc import Mapping
from typing import Any

lazy from numpy.typing import NDArray

from .duck import duckdb_only
from .engine import rows_of
from .scope import Scope
from .templates import Query

type Columns = dict[str, NDArray[Any]]


def to_arrays(scope: Scope, query: Query) -> Columns:
    return dict(duckdb_only(scope.engine, "A solver").execute(query).fetchnumpy())  # type: ignore[arg-type]


def from_arrays(scope: Scope, columns: Mapping[str, NDArray[Any]]) -> str:
    connection, name = duckdb_only(scope.engine, "A solver").connection, scope.reserve("arrays")
    connection.register(name, columns)
    table = scope.table(rows_of(name))
    connection.unregister(name)
    return table
