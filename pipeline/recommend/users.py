"""The users whom a call serves."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from ..data.ids import current, find_key, id_text
from ..db import Relation, Scope, one_row, sql

type Ids = str | int | Iterable[str | int]
STORED_IDS = "_store.user_keys"


@dataclass(frozen=True)
class Users:
    known: Relation  # user_key
    unknown: Relation | None = None  # likewise, for those who are not in the data
    ids: Relation = STORED_IDS  # user_key and user_id, for these and any other users
    only: str | None = None  # the id, if one user was named

    @classmethod
    def named(cls, scope: Scope, given: Ids | None, *, allow_unknown: bool = False) -> Self:
        """Without an id, everybody with a rating or an edge."""
        engine = scope.engine
        if given is None:
            return cls(scope.table(current("user")))
        is_one = isinstance(given, str) or not isinstance(given, Iterable)
        if is_one and not allow_unknown:
            return cls(one_row(user_key=find_key(engine, "user", given)), only=id_text(given))
        ids = [id_text(one) for one in ([given] if is_one else given)]  # type: ignore[union-attr]
        named = scope.table(sql("recommend/named_users", current=current("user")).bind(ids=ids))
        known, unknown = (sql("recommend/some_users", named=named, known=flag) for flag in (True, False))
        strangers = engine.records(unknown)
        if strangers and not allow_unknown:
            find_key(engine, "user", strangers[0]["user_id"])  # raises, with the nearest id
        return cls(
            known, unknown if strangers else None, sql("recommend/all_ids", named=named), ids[0] if is_one else None
        )
