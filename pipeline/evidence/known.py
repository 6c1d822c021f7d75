"""The known ratings, and what follows from them alone."""

import os
from functools import cached_property

from ..core import progress
from ..core.console import announce_if_long
from ..db import Relation, Scope, no_rows, sql, union_all
from ..db.memo import Memo

RATINGS_PER_PART = 4_000_000  # an array under construction cannot spill to disk
TRACK_SECONDS_PER_MILLION = 0.015  # of one core, for pairs of raters
FEW_RATINGS = 5_000  # not worth sharing among threads
NO_ITEM_TOTALS = no_rows(item_key="integer", ratings="bigint", total="double")


class Known:
    """`ratings` has user_key, item_key and rating. Each step runs when first needed, and lasts as long as the scope."""

    def __init__(self, scope: Scope, ratings: Relation, kind: str = "item", memo: Memo | None = None) -> None:
        self.scope, self.ratings, self.memo = scope, ratings, memo
        self.kind = kind  # of what is rated: "user" where edges stand in for ratings
        self._track_records: dict[float, str] = {}

    @cached_property
    def user_totals(self) -> str:
        return self.scope.table("evidence/known/user_totals", known=self.ratings)

    @cached_property
    def item_totals(self) -> str:
        return self.scope.table("evidence/known/item_totals", known=self.ratings)

    @cached_property
    def grand_totals(self) -> str:
        return self.scope.table("evidence/known/grand_totals", user_totals=self.user_totals)

    @cached_property
    def size(self) -> int:
        return self.scope.engine.highest(self.grand_totals, "ratings", 0)

    @cached_property
    def raters(self) -> Relation:
        return self.as_raters(self.ratings)

    def as_raters(self, ratings: Relation) -> Relation:
        """Some of the known ratings, as item_key, rater_key, rating and deviation."""
        return self.scope.view("evidence/known/raters", known=ratings, user_totals=self.user_totals)

    def own_ratings(self, users: Relation) -> Relation:
        return self.scope.view("evidence/known/own_ratings", known=self.ratings, users=users, totals=self.user_totals)

    @cached_property
    def raters_by_item(self) -> str:
        return self.scope.table("evidence/known/raters_by_item", raters=self.raters)

    @cached_property
    def rater_arrays(self) -> Relation:
        """In several tables, since a small table is read by one thread and the parts of a union side by side."""
        parts = max(1 + self.size // RATINGS_PER_PART, min(os.cpu_count() or 1, self.size // FEW_RATINGS, 8))
        return union_all(
            self.scope.table("evidence/known/rater_arrays", raters=self.raters, part=part, parts=parts)
            for part in range(parts)
        )

    def track_records(self, epsilon: float) -> str:
        """They take one pass over all pairs of raters, whatever the targets."""
        if epsilon not in self._track_records:
            engine = self.scope.engine
            pairs = engine.record(sql("evidence/known/pair_count", known=self.ratings))["pairs"]
            if engine.pairs_per_batch:  # a cluster's pace is not known
                announce_if_long(
                    pairs / 1e6 * TRACK_SECONDS_PER_MILLION / (os.cpu_count() or 1),
                    f"earned trust rests on all {pairs:,} pairs of users who rated the same item, whatever is scored. "
                    "For less, leave out the profile_ predictors.",
                )
            with progress(f"Working out the earned trust from {pairs:,} pairs of raters"):
                records = self.scope.table("evidence/known/track_records", raters=self.raters_by_item, epsilon=epsilon)
            self._track_records[epsilon] = records
        return self._track_records[epsilon]
