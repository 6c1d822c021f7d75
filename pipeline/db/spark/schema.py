"""The stored tables and the views, read from an empty DuckDB database, so that the migrations define them once."""

from contextlib import closing
from dataclasses import dataclass
from functools import cache
from typing import Any

import sqlglot

from ..storage import IN_MEMORY, open_database
from ..templates import Query, sql
from .dialect import spark_type


@dataclass(frozen=True)
class Schema:
    tables: dict[str, dict[str, str]]  # the Spark type of each column
    first_rows: dict[str, list[dict[str, Any]]]  # what a table holds until something is written to it
    views: dict[str, Query]


@cache
def schema() -> Schema:
    found = Schema({}, {}, {})
    with closing(open_database(IN_MEMORY, write=True)) as empty:
        for name, definition, columns, types in empty.table(sql("db/catalogue")).rows:
            if definition:
                found.views[name] = Query(name, sqlglot.parse_one(definition, "duckdb").expression.sql("duckdb"))
            else:
                found.tables[name] = dict(zip(columns, map(spark_type, types), strict=True))
                found.first_rows[name] = empty.records(name)
    return found
