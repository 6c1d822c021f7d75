"""Segments pick what is scored, never what is known."""

from collections.abc import Sequence
from dataclasses import dataclass

import duckdb

from ..core.errors import TrustrecError, unknown
from ..core.paths import user_path
from ..core.settings import SegmentSettings
from ..data.splits import Division, Fold
from ..db.engine import Engine
from ..db.templates import Query, sql
from ..methods.catalogue import read_sql_file, sql_file_name

USERS, ITEMS, EVERYTHING = ("user_key",), ("item_key",), ()
SEGMENTS: dict[str, tuple[str, ...]] = {
    "all": EVERYTHING,
    "cold_users": USERS,
    "heavy_users": USERS,
    "opinionated_users": USERS,
    "black_sheep": USERS,
    "niche_items": ITEMS,
    "divisive_items": ITEMS,
    "controversial_items": ITEMS,
    "top_connected": USERS,
    "connected_users": USERS,
    "new_users": USERS,
}
MAX_OWN_SEGMENTS = 50  # each takes one bit of 63


@dataclass(frozen=True)
class Segment:
    name: str
    bit: int
    keys: tuple[str, ...]
    own: str | None = None  # the scratch table of a user's own segment


class Segments:
    """The segments of one run: the chosen names and SQL files, or else all the built-in ones."""

    def __init__(self, engine: Engine, chosen: Sequence[str], division: Division, settings: SegmentSettings) -> None:
        self._engine = engine
        self._context = {
            "ratings": division.whole,
            "leave_one_out": division.leave_one_out,
            "segment_settings": settings,
        }
        if len(chosen) > len(SEGMENTS) + MAX_OWN_SEGMENTS:
            raise TrustrecError(f"A run takes up to {MAX_OWN_SEGMENTS} segments of your own.")
        self.scored = [self._segment(name, 2 << place) for place, name in enumerate(chosen or SEGMENTS)]
        names = [segment.name for segment in self.scored]
        if len(set(names)) < len(names):
            raise TrustrecError("Two segment files have the same name. Rename one.")
        if any(segment.keys and not segment.own for segment in self.scored):
            for kind in ("user", "item"):
                engine.define(f"{kind}_facts", sql(f"data/facts/{kind}s", ratings=division.whole))

    def targets(self, fold: Fold) -> str:
        """Names a relation of the fold's hidden ratings that are scored, with the column `segments`."""
        memberships = {f"segments_by_{'_'.join(s.keys)}": s.keys for s in self.scored if s.keys}
        for name, keys in memberships.items():
            segments = [segment for segment in self.scored if segment.keys == keys]
            query = sql("evaluate/runs/memberships", keys=keys, segments=segments, known=fold.known, **self._context)
            self._engine.define(name, query)
        only = sum(s.bit for s in self.scored) if all(s.keys for s in self.scored) else None
        self._engine.define(
            "targets", sql("evaluate/runs/segmented", hidden=fold.hidden, memberships=memberships, only=only)
        )
        return "targets"

    def _segment(self, name: str, bit: int) -> Segment:
        if name in SEGMENTS:
            return Segment(name, 1 if name == "all" else bit, SEGMENTS[name])
        path = user_path(name)
        if path.suffix.lower() != ".sql":
            raise unknown("segment", name, [*SEGMENTS, "FILE.sql"])
        if sql_file_name(path) in SEGMENTS:
            raise TrustrecError(f"{path} has the name of a built-in segment. Rename the file.")
        engine, table = self._engine.duck("A segment file"), f"own_segment_{bit}"
        try:
            statements = engine.connection.extract_statements(read_sql_file(path))
            if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
                raise TrustrecError(f"The segment {path} must hold one SELECT.")
            engine.define(f"{table}_ids", Query(path.name, statements[0].query))
            columns = [column.lower() for column in engine.table(sql("no_rows", relation=f"{table}_ids")).columns]
        except (duckdb.ProgrammingError, duckdb.DataError, duckdb.IOException) as error:
            raise TrustrecError(f"The segment {path} has a mistake: {str(error).splitlines()[0]}") from error
        kinds = [kind for kind in ("user", "item") if f"{kind}_id" in columns]
        if not kinds:
            raise TrustrecError(f"The segment {path} must select a column user_id, item_id or both.")
        engine.define(table, sql("evaluate/runs/own_segment", members=f"{table}_ids", kinds=kinds))
        return Segment(path.stem, bit, tuple(f"{kind}_key" for kind in kinds), table)
