"""Pearson's correlation of a user and a rater, from sums over the items that both rated."""

from ..db import Relation, Scope
from .needs import Context

# A pair's columns, each with the one that takes its place when the two users change places.
SUMS = {"n": "n", "x": "y", "y": "x", "xx": "yy", "yy": "xx", "xy": "xy"}
MOMENTS = ("n", "k", "x_mean", "y_mean", "x_spread", "y_spread", "covariance", "x_floor", "y_floor", "noise")


class Similarity:
    """A neighbour is a rater who has enough items in common with the user.

    On a held-out split, a neighbour's row holds the correlation itself. Under leave-one-out it holds the means and the
    sums of squares (the moments), from which each target takes its own rating out.
    """

    def __init__(self, scope: Scope, context: Context, *, leave_one_out: bool) -> None:
        self._scope, self._known, self._leave_one_out = scope, context.known, leave_one_out
        self._is_overall = context.settings.centre == "overall"
        self.columns = MOMENTS if leave_one_out else ("similarity",)

    def correlations(self, co_ratings: Relation, *, packed: bool = False) -> Relation:
        """One row per user and neighbour, in the form that takes the least room."""
        sums = self._step("packed_sums" if packed else "sums", co_ratings=co_ratings)
        fewest = 3 if self._leave_one_out else 2
        sums = self._step("comparable", sums=sums, fewest=fewest, needs_variance=not self._is_overall)
        if self._leave_one_out:
            return sums
        moments = self._step("moments", sums=sums)
        if self._is_overall:
            moments = self._step("with_means", moments=moments, totals=self._known.user_totals)
        return self._step("positive", correlated=self._pearson(moments, "rater_mean"))

    def mirrored(self, correlations: Relation, users: Relation) -> Relation:
        """The users' rows, from correlations that hold each two users only one way round."""
        columns = SUMS if self._leave_one_out else {"similarity": "similarity"}
        return self._step("mirrored", correlations=correlations, users=users, columns=columns)

    def neighbours(self, correlations: Relation) -> str:
        """A table in which to look up the `columns`."""
        rows = self._step("moments", sums=correlations) if self._leave_one_out else correlations
        return self._scope.table("evidence/by_pair", rows=rows, columns=["user_key", "rater_key", *self.columns])

    def of_pairs(self, pairs: Relation) -> Relation:
        """Gives a `similarity` to pairs of a target and a rater that have the `columns`, NULL for no neighbour."""
        if not self._leave_one_out:
            return self._step("or_zero", pairs=pairs)
        return self._pearson(self._step("without_target", pairs=pairs), "(rating - deviation)")

    def _pearson(self, moments: Relation, rater_mean: str) -> Relation:
        if self._is_overall:
            moments = self._step("recentred", moments=moments, rater_mean=rater_mean)
        return self._step("pearson", moments=moments)

    def _step(self, name: str, **inputs: object) -> Relation:
        return self._scope.view(f"evidence/similarity/{name}", **inputs)
