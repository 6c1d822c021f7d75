"""The evidence for one batch of whole users, and the formulas' values from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ..db.scope import Scope
from ..db.templates import Relation, sql
from ..networks.registry import NETWORKS
from .known import NO_ITEM_TOTALS
from .masked import Planes
from .needs import Context, Needs
from .similarity import Similarity

# How a target meets the other raters of its item. All routes give the same scores.
#   few:    a plain join with those raters alone. It needs nothing prepared.
#   items:  a plain join with a sorted copy of all the ratings.
#   arrays: unnests each item's raters, which keeps a target's pairs together and makes their sums much cheaper.
#   edges:  follows the user's edges, where only those count and they are fewer than the items' raters.
Route = Literal["few", "items", "arrays", "edges"]
PAIRS_PER_LINK = 4  # from this many on, it pays to unpack the masks


@dataclass
class Batch:
    """Each step runs when it is first needed, and ends with the scope."""

    scope: Scope
    context: Context
    needs: Needs
    users: Relation
    all_targets: Relation  # only those of the `users` count
    masked: tuple[str, ...]  # the networks that are read as bits
    route: Route = "few"
    size: int = 0  # in pairs of target and rater
    correlations: Relation | None = None  # everybody's, if they were worked out in advance

    @cached_property
    def targets(self) -> str:
        """The batch's targets, each with a number and with what is known of its user and its item."""
        known, hides = self.context.known, self.needs.leave_one_out
        item_totals: Relation = NO_ITEM_TOTALS
        if not self.needs.uses.isdisjoint({"item_mean", "item_ratings"}):
            few = self.route == "few"
            item_totals = sql("evidence/known/item_totals", known=self._ratings_of_items) if few else known.item_totals
        return self.scope.table(
            "evidence/batch_targets",
            targets=self.all_targets,
            users=self.users,
            user_totals=known.user_totals,
            item_totals=item_totals,
            grand_totals=known.grand_totals,
            slots=self._planes.slots,
            hidden=int(hides),
            own_rating="hidden_rating" if hides else "0e0",
        )

    @cached_property
    def scores(self) -> Relation:
        """The targets' own columns, and score_0… in the formulas' order, before clamping."""
        over_raters, expressions, given, sums = {}, [], {}, []
        for place, formula in enumerate(self.needs.formulas):
            expression = formula.expression(self.context.constants | {"given": f"given_{place}.prediction"})
            if formula.over_raters:
                over_raters[place], expression = expression, f"score_{place}"
            if formula.given:
                given[place] = formula.given
            expressions.append(expression)
        if over_raters:
            inputs = {"pairs": self.pairs, "targets": self.targets, "facts": self.needs.facts}
            sums.append(self.scope.view("evidence/aggregated", expressions=over_raters, **inputs))
        return self.scope.view(
            "evidence/scores", targets=self.targets, users=self.users, sums=sums, given=given, expressions=expressions
        )

    @cached_property
    def pairs(self) -> Relation:
        """One row per target and other rater who may matter, with the columns that the formulas name."""
        scope, columns = self.scope, ("rater_key", "rating", "deviation")
        if self._can_settle:
            # Nobody is linked or similar to themselves, so the join also drops the user's own rating.
            pairs = self._unnested(self.targets, columns)
            pairs = scope.view(
                "evidence/looked_up", pairs=pairs, table=self._settled(), columns=self._columns, join="inner"
            )
        else:
            pairs = self._with_lookups(self._with_raters(self.targets, columns))
        if "similarity" in self.needs.uses:
            pairs = self._similarity.of_pairs(scope, pairs)
        if "earned_trust" in self.needs.uses:
            epsilon = self.context.epsilon
            agreements = scope.table("evidence/agreements", co_ratings=self._co_ratings("deviation"), epsilon=epsilon)
            records = self.context.known.track_records(epsilon)
            pairs = scope.view("evidence/with_earned_trust", pairs=pairs, agreements=agreements, track_records=records)
        return pairs

    @property
    def _can_settle(self) -> bool:
        """Two users who share many items have the same links for each. Those are then looked up once, in advance."""
        if self.route != "arrays" or not self.masked or any(f.raters == "all" for f in self.needs.over_raters):
            return False
        engine = self.scope.engine
        if engine.count(self.targets) < PAIRS_PER_LINK * engine.count(self.users):  # a link meets each target once
            return False
        links = engine.record(sql("evidence/links/count", planes=self._planes.table))["links"]
        return bool(PAIRS_PER_LINK * links <= self.size)

    def _settled(self) -> str:
        """One row per user and rater who matters to some formula."""
        formulas, slots = self.needs.over_raters, self._planes.slots
        linked = {formula.network for formula in formulas if formula.network and "linked" in formula.raters}
        relevant = [self._links[network] for network in sorted(linked - set(self.masked))]
        if not linked.isdisjoint(self.masked):
            relevant.append(self.scope.table("evidence/links/unpacked", planes=self._planes.table, slots=slots))
        if any("similar" in formula.raters for formula in formulas):
            relevant.append(self._neighbours)
        keys = sql("evidence/relevant_raters", relevant=relevant, slots=slots)
        return self.scope.table("evidence/settled", pairs=self._with_lookups(keys), columns=self._columns)

    def _with_lookups(self, pairs: Relation) -> Relation:
        """Adds all that rests on the user and the rater alone. A join is inner where no other raters matter."""
        needs, view = self.needs, self.scope.view
        if "similarity" in needs.uses:
            inputs = {"table": self._neighbours, "columns": self._similarity.columns}
            pairs = view("evidence/looked_up", pairs=pairs, join=needs.join("similar"), **inputs)
        if self.masked:
            pairs = self._planes.joined(pairs, needs.join("linked", self.masked))
        for network, links in self._links.items():
            join = needs.join("linked", (network,))
            pairs = view("evidence/links/joined", pairs=pairs, links=links, network=network, join=join)
        return pairs

    @property
    def _columns(self) -> list[str]:
        """Those of the lookups that the formulas need."""
        similarity = self._similarity.columns if "similarity" in self.needs.uses else ()
        return [*similarity, *sorted({column for formula in self.needs.formulas for column in formula.link_columns})]

    def _with_raters(self, own: Relation, columns: Sequence[str]) -> Relation:
        known, view = self.context.known, self.scope.view
        if self.route == "arrays":
            return view("evidence/routes/others", pairs=self._unnested(own, columns))
        if self.route == "edges":
            return view("evidence/routes/edges", own=own, raters=known.raters_by_item, links=self._links["direct"])
        raters = known.as_raters(self.scope, self._ratings_of_items) if self.route == "few" else known.raters_by_item
        return view("evidence/routes/items", own=own, raters=raters)

    def _unnested(self, own: Relation, columns: Sequence[str]) -> Relation:
        arrays = self.context.known.rater_arrays
        return self.scope.view("evidence/routes/arrays", own=own, arrays=arrays, columns=columns)

    def _co_ratings(self, *columns: str) -> Relation:
        """One row per known rating of the batch's users, and other rater of the same item."""
        known, view = self.context.known, self.scope.view
        own = known.own_ratings(self.scope, self.users)
        if self.route != "few":
            return self._with_raters(own, ("rater_key", *columns))
        shared = view("evidence/shared_ratings", known=known.ratings, own=own, ratings_of_items=self._ratings_of_items)
        return view("evidence/routes/items", own=own, raters=known.as_raters(self.scope, shared))

    @cached_property
    def _neighbours(self) -> str:
        scope, similarity = self.scope, self._similarity
        if self.correlations:
            correlations = similarity.mirrored(scope, self.correlations, self.users)
        else:
            correlations = similarity.correlations(scope, self._co_ratings("rating"))
        return scope.table("evidence/similarity/neighbours", neighbours=similarity.neighbours(scope, correlations))

    @cached_property
    def _links(self) -> dict[str, str]:
        """One row per user and rater, for each network that is not read as bits."""
        names = (name for name in self.needs.networks if name not in self.masked)
        return {name: self.scope.table(self.context.links(NETWORKS[name], self.users)) for name in names}

    @cached_property
    def _ratings_of_items(self) -> str:
        return self.scope.table("evidence/ratings_of_items", known=self.context.known.ratings, targets=self.all_targets)

    @cached_property
    def _planes(self) -> Planes:
        return Planes(self.scope, self.context, self.users, self.masked)

    @cached_property
    def _similarity(self) -> Similarity:
        return Similarity(self.context, leave_one_out=self.needs.leave_one_out)
