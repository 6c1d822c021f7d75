"""Splits: which ratings are hidden, and what is known meanwhile."""

import math
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, Self

from ..core import Source, TrustrecError, note, note_counts, option, unknown
from ..core.settings import check_number
from ..db import Query, Relation, Scope, duckdb_only, sql
from .dataset import STORED_EDGES, STORED_RATINGS, Dataset
lazy from .loading import edges_before
lazy from .test_files import read_test_file

FORMS = {"loo": "loo", "holdout": "holdout:0.2", "kfold": "kfold:5", "time": "time:2003-01-31", "last": "last:1"}
MAX_FOLDS = 100
IMPLAUSIBLE = 16  # chance brings an outcome with a probability of e^-16 about once in ten million splits


@dataclass(frozen=True)
class Fold:
    number: int
    known: Relation
    hidden: Relation


@dataclass(frozen=True)
class SplitData:
    """A split, applied to the loaded data. Its relations have user_key, item_key and rating."""

    folds: list[Fold]
    whole: Relation = STORED_RATINGS
    hidden: Relation = STORED_RATINGS  # by any fold, with that `fold` and a `closeness` unless it is leave-one-out
    edges: Relation = STORED_EDGES
    leave_one_out: bool = False
    test_fingerprint: str | None = None
    is_random: bool = False  # or else the hidden ratings may be newer than the known ones
    knows_counts: bool = True  # a pair's count has no dates, so at a cut in time it would tell of later repeats

    def for_validation(self, scope: Scope, share: float, seed: int) -> SplitData:
        """Hides a share of the only fold's known ratings, by a draw that is independent of every split's."""
        (fold,) = self.folds
        draw = sql("data/splits/at_random", ratings=fold.known, seed=f"{seed}:validation", folds=1, share=share)
        return replace(Split("holdout", share=share).folds_of(scope, draw), edges=self.edges, is_random=True)


@dataclass(frozen=True)
class Split:
    kind: str = "loo"
    seed: int = 0
    folds: int = 1
    share: float = 1  # of the ratings that any fold hides
    cut: datetime | None = None
    newest: int | None = None  # how many of each user's ratings are hidden
    undated_edges_known: bool = False
    test: Source | None = field(default=None, compare=False)

    @classmethod
    def parse(
        cls, text: str | None, seed: int = 0, test: Source | None = None, undated_edges_known: bool = False
    ) -> Self:
        check_number("seed", seed, 0, 2**63 - 1, whole=True)
        if test is not None:
            if text is not None:
                raise TrustrecError(
                    f"{option('test')} is a split of its own. Give {option('test')} or {option('split')}, not both."
                )
            return cls("test", test=test)
        kind, _, value = str(text or "loo").strip().partition(":")
        if kind not in FORMS:
            raise unknown("split", str(text), FORMS.values())
        try:
            if kind == "loo" and not value:
                return cls()
            if kind == "holdout" and 0 < (share := float(value or 0.2)) < 1:
                return cls(kind, seed, share=share)
            if kind == "kfold" and 2 <= (folds := int(value or 5)) <= MAX_FOLDS:
                return cls(kind, seed, folds)
            if kind == "last" and 1 <= (newest := int(value or 1)) < 2**31:
                return cls(kind, seed, newest=newest)
            if kind == "time":
                cut = datetime.fromisoformat(value)
                cut = cut.astimezone(UTC).replace(tzinfo=None) if cut.tzinfo else cut
                return cls(kind, cut=cut, undated_edges_known=undated_edges_known)
        except ValueError, OverflowError:
            pass
        raise TrustrecError(
            f"Cannot read the split '{text}'. Write it like {FORMS[kind]}: a share lies between 0 and 1, "
            f"there are 2 to {MAX_FOLDS} folds, a date is year-month-day, and last takes a whole number from 1."
        )

    def __str__(self) -> str:
        if self.cut:
            return f"time:{self.cut.isoformat().removesuffix('T00:00:00')}"
        size = {"holdout": self.share, "kfold": self.folds, "last": self.newest}.get(self.kind)
        return f"{self.kind}:{size}" if size else self.kind

    def divide(self, scope: Scope, dataset: Dataset, *, needs_edges: bool) -> SplitData:
        if self.kind == "loo":
            return SplitData([Fold(0, STORED_RATINGS, STORED_RATINGS)], leave_one_out=True)
        if self.test is not None:
            test, fingerprint = read_test_file(scope, self.test, dataset)
            return replace(
                self.folds_of(scope, sql("data/splits/by_test_file", test=test)), test_fingerprint=fingerprint
            )
        if self.cut:
            edges = self._edges_before(scope, self.cut, needs_edges)
            divided = self.folds_of(scope, sql("data/splits/by_time", ratings=STORED_RATINGS, cut=self.cut))
            return replace(divided, edges=edges, knows_counts=False)
        if self.newest:
            return self._by_recency(scope, needs_edges)
        draw = {"seed": self.seed, "folds": self.folds, "share": self.share}
        return self.folds_of(scope, sql("data/splits/at_random", ratings=STORED_RATINGS, **draw), is_random=True)

    def folds_of(self, scope: Scope, assignment: Query, *, is_random: bool = False) -> SplitData:
        assigned = scope.table(assignment)
        sizes = dict(scope.engine.table(sql("data/splits/sizes", assigned=assigned)).rows)
        ratings, hidden = sum(sizes.values()), sum(size for fold, size in sizes.items() if fold >= 0)
        if is_random:
            self._refuse_second_split(scope, assigned, sizes)
        if not hidden or (self.folds == 1 and hidden == ratings):
            raise TrustrecError(
                f"The split {self} hides {hidden:,} of {ratings:,} ratings. "
                "Choose one that leaves ratings on both sides."
            )
        folds = [Fold(number, *sides(assigned, number)) for number in range(self.folds)]
        return SplitData(folds, assigned, sql("data/splits/hidden", assigned=assigned), is_random=is_random)

    def _by_recency(self, scope: Scope, needs_edges: bool) -> SplitData:
        duckdb_only(scope.engine, f"The split {self}")
        undated = self._times(scope)["undated_ratings"]
        assignment = sql("data/splits/by_recency", ratings=STORED_RATINGS, newest=self.newest, seed=self.seed)
        divided = self.folds_of(scope, assignment)
        facts = scope.engine.record(sql("data/splits/recency_facts", assigned=divided.whole))
        remarks = {
            "Ratings without a time, which count as oldest and stay known": undated,
            f"Users with too few ratings for {self}, who keep them all and are not scored": facts["unscored_users"],
            f"Users with equal times on both sides, among which seed {self.seed} chose": facts["tied_users"],
            "Known edges that a user stated no earlier than a hidden rating, which a time split would hide": (
                needs_edges and facts["later_edges"]
            ),
        }
        note_counts(remarks)
        return divided

    def _times(self, scope: Scope) -> dict[str, Any]:
        times = scope.engine.record(sql("data/splits/times"))
        if times["first_rating"] is None:
            raise TrustrecError(f"The split {self} needs ratings with times. Load them with a time column.")
        return times

    def _refuse_second_split(self, scope: Scope, assigned: str, sizes: dict[int, int]) -> None:
        """A rating's random draw is fixed by the seed and its ids, so the same seed cannot split a side again."""
        ratings, share = sum(sizes.values()), self.share / self.folds
        lowest = scope.engine.record(sql("data/splits/lowest_draw", assigned=assigned))["draw"]
        surprises = [_surprise(sizes.get(fold, 0) / ratings, share) for fold in range(self.folds)]
        if ratings * max(-math.log1p(-lowest), *surprises) > IMPLAUSIBLE:
            found = ", ".join(f"{sizes.get(fold, 0) / ratings:.0%}" for fold in range(min(self.folds, 10)))
            raise TrustrecError(
                f"The loaded ratings are one side of an earlier split with seed {self.seed}, such as an exported "
                f"training file. The same seed cannot split them evenly again: {self} would hide {found}. "
                f"Choose another seed, as in {option('seed', self.seed + 1)}, or score the exported test file "
                f"with {option('test')}."
            )

    def _edges_before(self, scope: Scope, cut: datetime, needs_edges: bool) -> Relation:
        times = self._times(scope)
        if not times["first_rating"] < cut <= times["last_rating"]:
            raise TrustrecError(
                f"The ratings run from {times['first_rating']} to {times['last_rating']}. Cut between the two."
            )
        if needs_edges and times["undated_edges"] and not self.undated_edges_known:
            raise TrustrecError(
                f"{times['undated_edges']:,} edges have no time, so they could leak the future into a time split. "
                f"Load them with a time column, or declare them known with {option('undated_edges_known', True)}."
            )
        if times["undated_ratings"]:
            note(f"{times['undated_ratings']:,} ratings have no time, and count as older than the cut.")
        edges = edges_before(cut, keep_undated=self.undated_edges_known)
        return scope.table(edges) if needs_edges else edges


def sides(assigned: Relation, fold: int) -> tuple[Query, Query]:
    """The ratings that a fold knows, and those that it hides."""
    known, hidden = (sql("data/splits/side", assigned=assigned, fold=fold, comparison=sign) for sign in ("<>", "="))
    return known, hidden


def _surprise(found: float, expected: float) -> float:
    """For each rating, minus the log of the chance that a share strays this far (Chernoff's bound)."""
    return sum(p * math.log(p / q) for p, q in ((found, expected), (1 - found, 1 - expected)) if p)
