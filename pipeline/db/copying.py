"""Writes a new database with every table, view and macro, and nothing that was deleted."""

from pathlib import Path
from typing import Any

from ..core.errors import TrustrecError
from .duck import DuckEngine
from .engine import rows_of
from .failures import UNCHANGED
from .scope import Scope
from .templates import Query, sql

FRESH = "_trustrec_fresh"


def copy_live_rows(engine: DuckEngine, file: Path) -> None:
    """DuckDB's own COPY refuses a row whose parent comes in the same statement, so such rows go in rounds."""
    path = f"duckdb:{file}".replace("'", "''")
    name = engine.table(Query("database", "select current_database()")).rows[0][0].replace('"', '""')
    tables = engine.records(sql("db/tables_to_copy"))
    engine.execute(Query("attach", f"attach '{path}' as {FRESH}"))
    engine.execute(Query("copy", f'copy from database "{name}" to {FRESH} (schema)'))
    with Scope(engine) as scope:
        waiting = {}
        for table in tables:
            rows = Query("rows", f"""select {", ".join(table["columns"])} from "{name}".{table["name"]}""")
            if table["foreign_keys"]:
                waiting[scope.table(rows)] = table
            else:
                engine.append(f"{FRESH}.{table['name']}", rows)
        while left := [rows for rows in waiting if engine.count(rows)]:
            if not sum(_move_rows_with_parents(engine, rows, waiting[rows]) for rows in left):
                raise TrustrecError(f"Rows of {waiting[left[0]]['name']} break its foreign key. {UNCHANGED} Mend them.")
    engine.execute(Query("checkpoint", f"checkpoint {FRESH}"))


def _move_rows_with_parents(engine: DuckEngine, waiting: str, table: dict[str, Any]) -> int:
    inputs = {"waiting": waiting, "foreign_keys": table["foreign_keys"], "fresh": FRESH}
    with Scope(engine) as scope:
        ready = scope.table("db/rows_with_parents", **inputs)
        engine.execute(sql("db/delete_rows_with_parents", **inputs))
        return engine.append(f"{FRESH}.{table['name']}", rows_of(ready))
