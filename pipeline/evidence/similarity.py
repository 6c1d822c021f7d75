"""Pearson's correlation of a user and a rater, from sums over the items that both rated."""

from ..db.scope import Scope
from ..db.templates import Relation
from .needs import Context

# A pair's columns, each with the one that takes its place when the two users change places.
SUMS = {"n": "n", "x": "y", "y": "x", "xx": "yy", "yy": "xx", "xy": "xy"}
MOMENTS = ("n", "k", "x_mean", "y_mean", "x_spread", "y_spread", "covariance", "x_floor", "y_floor", "noise")


class Similarity:
    """A neighbour is a rater with enough items in common. Held out, a neighbour's row holds the correlation itself.

    Under leave-one-out it holds the moments, from which each target takes its own rating out.
    """

    def __init__(self, context: Context, *, leave_one_out: bool) -> None:
        self._context, self._leave_one_out = context, leave_one_out
        self._is_overall = context.settings.centre == "overall"
        self.columns = MOMENTS if leave_one_out else ("similarity",)

    def correlations(self, scope: Scope, co_ratings: Relation, *, packed: bool = False) -> Relation:
        """One row per user and neighbour, in the form that takes the least room."""
        sums = scope.view(
            "evidence/similarity/comparable",
            sums=scope.view(f"evidence/similarity/{'packed_sums' if packed else 'sums'}", co_ratings=co_ratings),
            fewest=3 if self._leave_one_out else 2,
            needs_variance=not self._is_overall,
        )
        if self._leave_one_out:
            return sums
        moments = scope.view("evidence/similarity/moments", sums=sums)
        if self._is_overall:
            moments = scope.view(
                "evidence/similarity/with_means", moments=moments, totals=self._context.known.user_totals
            )
        return scope.view("evidence/similarity/positive", correlated=self._pearson(scope, moments, "rater_mean"))

    def mirrored(self, scope: Scope, correlations: Relation, users: Relation) -> Relation:
        """The users' rows, from correlations that hold each two users only one way round."""
        columns = SUMS if self._leave_one_out else {"similarity": "similarity"}
        return scope.view("evidence/similarity/mirrored", correlations=correlations, users=users, columns=columns)

    def neighbours(self, scope: Scope, correlations: Relation) -> Relation:
        """With user_key, rater_key and the `columns`."""
        return scope.view("evidence/similarity/moments", sums=correlations) if self._leave_one_out else correlations

    def of_pairs(self, scope: Scope, pairs: Relation) -> Relation:
        """Gives a `similarity` to pairs of a target and a rater that have the `columns`, NULL for no neighbour."""
        if not self._leave_one_out:
            return scope.view("evidence/similarity/or_zero", pairs=pairs)
        moments = scope.view("evidence/similarity/without_target", pairs=pairs)
        return self._pearson(scope, moments, "(rating - deviation)")

    def _pearson(self, scope: Scope, moments: Relation, rater_mean: str) -> Relation:
        if self._is_overall:
            moments = scope.view("evidence/similarity/recentred", moments=moments, rater_mean=rater_mean)
        return scope.view("evidence/similarity/pearson", moments=moments)
