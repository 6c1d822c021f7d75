"""Opens the database file, at the newest schema."""

from pathlib import Path

import duckdb

from . import migrate
from .engines.duck import DuckEngine
from .errors import TrustrecError
from .templates import sql

IN_MEMORY = ":memory:"


def open_database(
    path: str, *, write: bool, create: bool = False, memory: str | None = None, threads: int | None = None
) -> DuckEngine:
    """Only `create` makes a file that is not there."""
    if path != IN_MEMORY and not create and not Path(path).exists():
        raise TrustrecError(f"There is no database at {path}. Start with `trustrec load` or `trustrec demo`.")
    config: dict[str, str | bool | int | float | list[str]] = {"memory_limit": memory or "4GB"}
    if threads:
        config["threads"] = threads
    engine = DuckEngine(duckdb.connect(path, read_only=not write and path != IN_MEMORY, config=config))
    if not engine.table(sql("storage/has_schema")).rows:
        migrate.upgrade(engine)
    return engine
