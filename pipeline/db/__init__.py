"""The engines that run SQL, their templates and their file. The names here are what a step is written with."""

from .duck import DuckEngine, duckdb_only
from .engine import Engine, Table, among, no_rows, one_row, only, rows_of, shape_of, union_all, without
from .scope import Scope, stage
from .templates import Query, Relation, sql, steps_in
