"""Erases one user from every stored table. A table is covered by having a column with a user's key."""

import re
from dataclasses import dataclass, replace

from ..core.console import note
from ..core.errors import UnknownUserError
from ..core.terms import call
from ..db.duck import DuckEngine
from ..db.engine import Table
from ..db.templates import Query, sql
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
    erased: dict[str, int]  # the rows of each table that had any
    remaining: dict[str, int]  # the rows of each column that still holds the id

    @property
    def touches_networks(self) -> bool:
        return bool(OF_NETWORKS & self.erased.keys())

    def remark(self, had_networks: bool) -> None:
        note("The files that were loaded and anything that was exported are as they were, and may name the user.")
        if had_networks:
            note(f"The stored networks ran through the user, and were removed. {call('propagate')} builds them again.")
        if self.remaining:
            note(f"The id still stands in {', '.join(self.remaining)}. Those rows are yours to change.")

    def table(self) -> Table:
        rows = [(name.removeprefix("_store."), rows, "erased") for name, rows in self.erased.items()]
        return Table(["place", "rows", "outcome"], rows + [(*held, "left") for held in self.remaining.items()])


def erase(engine: DuckEngine, user: object) -> Erasure:
    """Nobody else's rating or weight changes. Call it inside a stage."""
    wanted, state = id_text(user), keep_former_fingerprints(engine, State.read(engine))
    erased = {}
    for (key,) in engine.table(sql("data/ids/key", kind="user").bind(id=wanted)).rows:
        for table, columns in engine.table(keyed_tables()).rows:
            erased[table] = _affected(engine, sql("data/forgetting/keyed_rows", table=table, columns=columns, key=key))
    remaining = _remaining(engine, wanted)
    if wanted:
        start = rf"{re.escape(wanted)}(\.0+)?($|{BETWEEN_FIELDS})"
        field = f"(^|{BETWEEN_FIELDS}){start}"
        bad_rows = sql("data/forgetting/rejected_rows").bind(id=wanted, start=start, field=field)
        erased[REJECTED_ROWS] = _affected(engine, bad_rows)
        if doubtful := engine.count(sql("data/forgetting/doubtful_rows").bind(field=field)):
            remaining["rejected_rows.content"] = doubtful
    erasure = Erasure({table: rows for table, rows in erased.items() if rows}, remaining)
    if not erasure.erased:
        held = f" The id stands only in {', '.join(erasure.remaining)}." if erasure.remaining else ""
        raise UnknownUserError(f"Unknown user '{wanted}', so nothing is erased. Check the id's spelling.{held}")

    state = replace(state, **engine.record(sql("data/forgetting/counts")))
    if "_store.ratings" in erasure.erased:
        state = replace(state, ratings_fingerprint=fingerprint(engine, "ratings", state))
    if "_store.edges" in erasure.erased:
        state = replace(state, edges_fingerprint=fingerprint(engine, "edges", state))
    state.store(engine)
    return erasure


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
