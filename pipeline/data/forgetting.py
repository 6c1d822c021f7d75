"""Erases users from every stored table. A table is covered by having a column with a user's key."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..core import call, note, option
from ..core.errors import UnknownUserError
from ..db import DuckEngine, Query, Table, sql
from .ids import id_text
from .loading.fingerprints import fingerprint, keep_former_fingerprints
from .loading.state import State

OWN_SCHEMAS = ["_store", "_fits"]
USER_KEYS = ["user_key", "rater_key", "source_key", "target_key", "low_user_key", "high_user_key"]
REJECTED_ROWS = "_store.rejected_rows"
BETWEEN_FIELDS = r"[^\pL\pN_.@-]"
# If any of these loses a row, the stored networks may run through the user.
OF_NETWORKS = {"_store.edges", "_store.positions", "_store.masks", "_store.graded"}


@dataclass(frozen=True)
class Erasure:
    erased: Counter[str]  # the rows of each table that had any
    remaining: Counter[str]  # the rows of each column that still holds an id
    unknown: list[str]  # the ids that were passed over

    @property
    def touches_networks(self) -> bool:
        return bool(OF_NETWORKS & self.erased.keys())

    def remark(self, had_networks: bool) -> None:
        note("The files that were loaded and anything that was exported are as they were, and may name the user.")
        if self.unknown:
            note(f"These ids are not in the data, and were passed over: {', '.join(self.unknown)}.")
        if had_networks:
            note(f"The stored networks ran through the user, and were removed. {call('propagate')} builds them again.")
        if self.remaining:
            note(f"The id still stands in {', '.join(self.remaining)}. Those rows are yours to change.")

    def table(self) -> Table:
        rows = [(name.removeprefix("_store."), rows, "erased") for name, rows in self.erased.items()]
        return Table(["place", "rows", "outcome"], rows + [(*held, "left") for held in self.remaining.items()])


def erase(engine: DuckEngine, users: object, *, allow_unknown: bool) -> Erasure:
    """Takes one id or several. Nobody else's rating or weight changes. Call it inside a stage."""
    ids = users if isinstance(users, Iterable) and not isinstance(users, str | bytes) else [users]
    state = keep_former_fingerprints(engine, State.read(engine))
    erasure = Erasure(Counter(), Counter(), [])
    for wanted in dict.fromkeys(map(id_text, ids)):
        erased, remaining = _erase_one(engine, wanted)
        if not erased and not allow_unknown:
            held = f" The id stands only in {', '.join(remaining)}." if remaining else ""
            way = f"Check the id's spelling, or pass over such ids with {option('allow_unknown', True)}."
            raise UnknownUserError(f"Unknown user '{wanted}', so nothing is erased. {way}{held}")
        if not erased:
            erasure.unknown.append(wanted)
        erasure.erased.update(erased)
        erasure.remaining.update(remaining)

    state = replace(state, **engine.record(sql("data/forgetting/counts")))
    if "_store.ratings" in erasure.erased:
        state = replace(state, ratings_fingerprint=fingerprint(engine, "ratings", state))
    if "_store.edges" in erasure.erased:
        state = replace(state, edges_fingerprint=fingerprint(engine, "edges", state))
    state.store(engine)
    return erasure


def _erase_one(engine: DuckEngine, wanted: str) -> tuple[Counter[str], dict[str, int]]:
    """The rows that were erased from each place, and those that still hold the id."""
    erased = Counter[str]()
    for (key,) in engine.table(sql("data/ids/key", kind="user").bind(id=wanted)).rows:
        for table, columns in engine.table(keyed_tables()).rows:
            rows = sql("data/forgetting/keyed_rows", table=table, columns=columns, key=key)
            erased["fits" if table.startswith("_fits.") else table] += _affected(engine, rows)
    remaining = _remaining(engine, wanted)
    if wanted:
        start = rf"{re.escape(wanted)}(\.0+)?($|{BETWEEN_FIELDS})"
        field = f"(^|{BETWEEN_FIELDS}){start}"
        bad_rows = sql("data/forgetting/rejected_rows").bind(id=wanted, start=start, field=field)
        erased[REJECTED_ROWS] = _affected(engine, bad_rows)
        if doubtful := engine.count(sql("data/forgetting/doubtful_rows").bind(field=field)):
            remaining["rejected_rows.content"] = doubtful
    return +erased, remaining  # the plus drops places without rows


def keyed_tables() -> Query:
    return sql("data/forgetting/keyed_tables").bind(schemas=OWN_SCHEMAS, keys=USER_KEYS)


def _affected(engine: DuckEngine, statement: Query) -> int:
    return int(engine.table(statement).rows[0][0])


def _remaining(engine: DuckEngine, wanted: str) -> dict[str, int]:
    """In the user's own tables the id counts as any whole word. In stored SQL and items' facts it counts in quotes."""
    escaped, found = re.escape(wanted), {}
    for column in engine.records(sql("data/forgetting/other_columns").bind(schemas=OWN_SCHEMAS)):
        pattern = f"""['"]{escaped}['"]""" if column["is_stored"] else rf"(^|[^\pL\pN_]){escaped}($|[^\pL\pN_])"
        holding = sql("data/forgetting/holding", table=column["quoted_table"], column=column["quoted_column"])
        if rows := engine.count(holding.bind(pattern=pattern)):
            found[column["place"]] = rows
    return found
