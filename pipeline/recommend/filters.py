"""Reads `candidates` and `exclude`: items for everybody, or pairs of user and item."""

import os
from collections.abc import Iterable, Mapping, Sequence

import duckdb

from ..core import Source, TrustrecError, first_line, note, option, user_path
from ..core.settings import Repeated
from ..core.sql_files import read_sql_file
from ..data.ids import id_text
from ..data.parts import Part
from ..db import Query, Relation, Scope, rows_of, sql
from ..db.queries import as_subquery, reads_as_query
lazy from ..data.reading import FILTER, check_filter, from_relation, id_columns, read

type Items = Source | Iterable[str | int]


def each_given(given: Items | None) -> list[Items]:
    """As in `load`, a list of files or DataFrames stands for all of them."""
    if isinstance(given, Repeated) or (isinstance(given, list | tuple) and given and all(map(_is_table, given))):
        return list(given)
    return [] if given is None else [given]


def _is_table(given: object) -> bool:
    is_file = isinstance(given, str) and "." in given and os.path.isfile(given)  # noqa: PTH113 (Path raises at a long text)
    return is_file or isinstance(given, os.PathLike) or hasattr(given, "columns")


def read_filter(scope: Scope, name: str, given: Items | None, users: Relation) -> str | None:
    """A table of user_key and item_key. A row without a user applies to everybody."""
    table = None
    for one in each_given(given):
        ids = _ids(scope, name, one)
        keyed = sql("recommend/filter", ids=ids, users=users)
        if scope.engine.count(ids) and not scope.engine.count(keyed):
            note(f"None of the ids in {option(name)} is in the data. Check that it has the right columns.")
        table = scope.gather(table, keyed)
    return table


def _ids(scope: Scope, name: str, given: Items) -> Relation:
    if not isinstance(given, str | os.PathLike) and not hasattr(given, "columns"):
        listed = list(given) if isinstance(given, Iterable) else [given]
        if isinstance(given, Mapping) or any(isinstance(one, list | tuple | set | dict) for one in listed):
            raise TrustrecError(f"Give {option(name)} a list of item ids, or a DataFrame with user_id and item_id.")
        return scope.table(sql("recommend/listed_ids").bind(ids=list(map(id_text, listed))))
    if isinstance(given, str) and reads_as_query(given) and not os.path.exists(given):  # noqa: PTH110 (likewise)
        return _selected(scope, name, given)
    if isinstance(given, str | os.PathLike) and (path := user_path(given)).suffix.lower() == ".sql":
        return _selected(scope, name, read_sql_file(path))
    part = given.part if isinstance(given, Part) else None
    reading = read(scope, given, FILTER, allow_empty=True, filter=name, part=part)  # type: ignore[arg-type]
    return _unless_per_user(scope, name, reading.relation, reading.left_out)


def _unless_per_user(scope: Scope, name: str, ids: Relation, left_out: Sequence[str]) -> Relation:
    """With its users under an unknown name, each user's items would apply to everybody."""
    if left_out and scope.engine.record(sql("recommend/repeated_ids", ids=ids))["repeats"]:
        raise TrustrecError(
            f"Most items in {option(name)} come several times, so one of {', '.join(left_out)} may say whom a row is "
            "for. Name that column user_id, or give only the items if they apply to everybody."
        )
    return ids


def _selected(scope: Scope, name: str, text: str) -> Relation:
    try:
        rows = scope.table(as_subquery(scope, Query(name, text)))
    except (TrustrecError, duckdb.ProgrammingError, duckdb.DataError) as error:
        raise TrustrecError(f"The query of {option(name)} has a mistake: {first_line(error)}") from error
    columns = scope.engine.columns(rows)
    places = id_columns(columns)
    if "item_id" not in places:
        raise TrustrecError(f"The query of {option(name)} must select a column item_id, and may select user_id too.")
    if len(columns) > len(places):
        check_filter(scope.engine, from_relation(scope, f"The query of {option(name)}", "query", rows_of(rows)), places)
    user = f"#{places['user_id'] + 1}" if "user_id" in places else None
    ids = sql("recommend/selected_ids", rows=rows, user=user, item=f"#{places['item_id'] + 1}")
    return _unless_per_user(scope, name, ids, [column for n, column in enumerate(columns) if n not in places.values()])
