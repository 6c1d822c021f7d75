"""Reads --candidates and --exclude: items for everybody, or (user, item) pairs."""

import os
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeAlias

import duckdb

from ..core.console import note
from ..core.errors import TrustrecError
from ..core.paths import user_path
from ..data.ids import id_text
from ..db.duck import DuckEngine
from ..db.queries import as_subquery
from ..db.scope import Scope
from ..db.templates import Query, sql
from ..methods.catalogue import read_sql_file

if TYPE_CHECKING:
    from ..data.reading import Source

Items: TypeAlias = "Source | Iterable[str | int]"
_QUERY = re.compile(r"[\s(]*((select|with|from|values)[\s(]|--|/\*)", re.IGNORECASE)


def read_filter(engine: DuckEngine, option: str, given: "Items | None", into: str) -> str | None:
    """Defines `into` with the keys, and says whether it holds "items" or "pairs"."""
    if given is None:
        return None
    if not isinstance(given, str | os.PathLike):
        kinds = _from_table(engine, option, given) if hasattr(given, "columns") else _from_ids(engine, given)  # type: ignore[arg-type]
    elif isinstance(given, str) and _QUERY.match(given) and not os.path.exists(given):  # noqa: PTH110
        kinds = _from_query(engine, option, given)
    elif (path := user_path(given)).suffix.lower() == ".sql":
        kinds = _from_query(engine, option, read_sql_file(path))
    else:
        kinds = _from_table(engine, option, given)
    engine.define(into, sql("recommend/filter", kinds=kinds))
    if engine.count("given_ids") and not engine.count(into):
        note(f"None of the ids in {option} is in the data. Check that it has the right columns.")
    return "pairs" if "user" in kinds else "items"


def _from_ids(engine: DuckEngine, ids: Iterable[object]) -> list[str]:
    engine.define("given_ids", sql("recommend/listed_ids").bind(ids=[id_text(item_id) for item_id in ids]))
    return ["item"]


def _from_query(engine: DuckEngine, option: str, text: str) -> list[str]:
    try:
        engine.define("selected_rows", as_subquery(Scope(engine), Query(option, text)))
    except (TrustrecError, duckdb.ProgrammingError, duckdb.DataError) as error:
        raise TrustrecError(f"The query of {option} has a mistake: {str(error).splitlines()[0]}") from error
    columns = [column.lower() for column in engine.table(sql("no_rows", relation="selected_rows")).columns]
    if len(columns) == 1 and columns != ["user_id"]:
        columns = ["item_id"]
    if "item_id" not in columns:
        raise TrustrecError(f"The query of {option} must select a column item_id, and may select user_id too.")
    places = {kind: columns.index(f"{kind}_id") for kind in ("user", "item") if f"{kind}_id" in columns}
    engine.define("given_ids", sql("recommend/selected_ids", places=places))
    return list(places)


def _from_table(engine: DuckEngine, option: str, source: "Source") -> list[str]:
    from ..data.reading import FILTER, read_table

    reading = read_table(engine, "given_ids", source, FILTER, allow_empty=True)
    return ["user", "item"] if "user_id" in reading.found else ["item"]
