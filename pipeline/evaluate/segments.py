"""Segments and samples pick what is scored, never what is known."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real

import duckdb

from ..core import TrustrecError, note, option, unknown, user_path
from ..core.settings import SegmentSettings
from ..core.sql_files import read_sql_file, sql_file_name
from ..data.splits import Fold, SplitData
from ..db import Query, Relation, Scope, among, duckdb_only, sql
from ..db.queries import as_subquery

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
    own: str | None = None  # the members of a user's own segment
    text: str = ""  # and its file


class Segments:
    """The segments of one run: the chosen names and SQL files, or else all the built-in ones."""

    def __init__(
        self, scope: Scope, chosen: Sequence[str], split: SplitData, settings: SegmentSettings, sample: str | None
    ) -> None:
        if len(chosen) > len(SEGMENTS) + MAX_OWN_SEGMENTS:
            raise TrustrecError(f"A run takes up to {MAX_OWN_SEGMENTS} segments of your own.")
        self.scored = [_segment(scope, name, 2 << place) for place, name in enumerate(chosen or SEGMENTS)]
        if len({segment.name for segment in self.scored}) < len(self.scored):
            raise TrustrecError("Two segment files have the same name. Rename one.")
        self._inputs = {"ratings": split.whole, "hidden": int(split.leave_one_out), "settings": settings}
        if any(segment.keys and not segment.own for segment in self.scored):
            for kind in ("user", "item"):
                self._inputs[f"{kind}_facts"] = scope.table(f"data/facts/{kind}s", ratings=split.whole)
        self.settings, self._sample = settings, sample

    def within(self, scope: Scope, split: SplitData, sample: str | None) -> Segments:
        """Those that cover the same kind of ratings in a split of the training data."""
        names = ["all"] if any(segment.name == "all" for segment in self.scored) else [s.name for s in self.scored]
        for name in (name for name in names if name not in SEGMENTS):
            raise TrustrecError(
                f"The segment {name} can read the test ratings, so it cannot steer {option('validate')}. "
                "Add the segment all, to choose on all the validation ratings."
            )
        return Segments(scope, names, split, self.settings, sample)

    def targets(self, scope: Scope, fold: Fold) -> str:
        """The ratings to score: user_key, item_key, hidden_rating, and a bit for each of their `segments`."""
        memberships = {}
        for keys in dict.fromkeys(segment.keys for segment in self.scored if segment.keys):
            members = {
                segment.bit: segment.own or sql(f"evaluate/segments/{segment.name}", known=fold.known, **self._inputs)
                for segment in self.scored
                if segment.keys == keys
            }
            memberships[scope.table("evaluate/memberships", members=members, keys=keys)] = keys
        hidden = among(fold.hidden, self._sample, "user_key") if self._sample else fold.hidden
        bits = sum(segment.bit for segment in self.scored)
        return scope.table("evaluate/targets", hidden=hidden, memberships=memberships, bits=bits)


def sample_of_users(scope: Scope, hidden: Relation, size: float | None, seed: int) -> str | None:
    """A size below 1 is a share. None stands for everybody."""
    if size is None:
        return None
    if not isinstance(size, Real) or not (0 < size < 1 or (size > 1 and size % 1 == 0)):  # 1 could be one user or all
        choices = "a share between 0 and 1, such as 0.1, or a whole number of users from 2"
        raise TrustrecError(f"{option('sample_users')} takes {choices}, not {size!r}. For all users, leave it out.")
    users = scope.table("evidence/plan/users", targets=hidden)
    everybody = scope.engine.count(users)
    if (count := int(size) if size > 1 else max(1, round(size * everybody))) >= everybody:
        note(f"The sample holds all {everybody:,} users who can be scored, so this is a full run.")
        return None
    note(f"Scoring a sample of {count:,} of the {everybody:,} users who can be scored, drawn with seed {seed}.")
    return scope.table("evaluate/sample", users=users, count=count, seed=seed)


def _segment(scope: Scope, name: str, bit: int) -> Segment:
    if name in SEGMENTS:
        return Segment(name, 1 if name == "all" else bit, SEGMENTS[name])
    path = user_path(name)
    if path.suffix.lower() != ".sql":
        raise unknown("segment", name, [*SEGMENTS, "FILE.sql"])
    if sql_file_name(path) in SEGMENTS:
        raise TrustrecError(f"{path} has the name of a built-in segment. Rename the file.")
    duckdb_only(scope.engine, "A segment file")
    query = Query("segment", read_sql_file(path))
    try:
        members = scope.table(as_subquery(scope, query))
    except (TrustrecError, duckdb.ProgrammingError, duckdb.DataError, duckdb.IOException) as error:
        raise TrustrecError(f"The segment {path} has a mistake: {str(error).splitlines()[0]}") from error
    columns = [column.lower() for column in scope.engine.columns(members)]
    if not (kinds := [kind for kind in ("user", "item") if f"{kind}_id" in columns]):
        raise TrustrecError(f"The segment {path} must select a column user_id, item_id or both.")
    keys = tuple(f"{kind}_key" for kind in kinds)
    return Segment(path.stem, bit, keys, scope.table("evaluate/own_segment", members=members, kinds=kinds), query.text)
