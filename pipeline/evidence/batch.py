"""The evidence for one batch of whole users, and the formulas' values from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ..db import Relation, Scope, sql
from ..networks.registry import built_network
from .formula import DEGREE_COLUMNS
from .known import NO_ITEM_TOTALS
from .needs import Context, Needs
from .planes import Planes
from .similarity import Similarity

# How a target meets the other raters of its item. All routes give the same scores.
#   few:    a plain join with those raters alone. It needs nothing prepared.
#   items:  a plain join with a sorted copy of all the ratings.
#   arrays: unnests each item's raters, which keeps a target's pairs together and makes their sums much cheaper.
#   edges:  follows the user's edges, where only those count and they are fewer than the items' raters.
type Route = Literal["few", "items", "arrays", "edges"]
PAIRS_PER_LINK = 4  # from this many on, it pays to read each link from the bits only once


@dataclass
class Batch:
    """Each step runs when it is first needed, and ends with the scope."""

    scope: Scope
    context: Context
    needs: Needs
    users: Relation
    all_targets: Relation  # only those of the `users` count
    as_bits: tuple[str, ...]  # the networks that are read as bits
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
            inputs = {"pairs": self.pairs, "targets": self.targets, "target_columns": self.needs.target_columns}
            sums.append(self.scope.view("evidence/aggregated", expressions=over_raters, **inputs))
        return self.scope.view(
            "evidence/scores", targets=self.targets, users=self.users, sums=sums, given=given, expressions=expressions
        )

    @cached_property
    def pairs(self) -> Relation:
        """One row per target and other rater who may matter, with the columns that the formulas name."""
        scope, columns = self.scope, ("rater_key", "rating", "deviation")
        if self._links_recur:
            # Nobody is linked or similar to themselves, so the join also drops the user's own rating.
            pairs = self._look_up(self._from_arrays(self.targets, columns), *self._relevant_raters(), "inner")
        else:
            pairs = self._with_lookups(self._with_raters(self.targets, columns))
        if "similarity" in self.needs.uses:
            pairs = self._similarity.of_pairs(pairs)
        if "earned_trust" in self.needs.uses:
            epsilon = self.context.epsilon
            agreements = scope.table("evidence/agreements", co_ratings=self._co_ratings("deviation"), epsilon=epsilon)
            records = self.context.known.track_records(epsilon)
            pairs = scope.view("evidence/with_earned_trust", pairs=pairs, agreements=agreements, track_records=records)
        if self.needs.uses & DEGREE_COLUMNS:
            pairs = scope.view("evidence/with_degrees", pairs=pairs, edges=self.context.networks.edges)
        return pairs

    @property
    def _links_recur(self) -> bool:
        """Whether a user meets the same raters on so many items that it pays to read each link from the bits once."""
        if self.route != "arrays" or not self.as_bits or any(f.raters == "all" for f in self.needs.over_raters):
            return False
        engine = self.scope.engine
        if engine.count(self.targets) < PAIRS_PER_LINK * engine.count(self.users):
            return False  # a link is read at most once for each of its user's targets
        links = engine.record(sql("evidence/links/link_count", planes=self._planes.table))["links"]
        return bool(PAIRS_PER_LINK * links <= self.size)

    def _relevant_raters(self) -> tuple[str, list[str]]:
        """A table of the links and similarity of each user and rater who matters to some formula, and its columns."""
        formulas, slots = self.needs.over_raters, self._planes.slots
        linked = {formula.network for formula in formulas if formula.network and "linked" in formula.raters}
        relevant = [self._links[network] for network in sorted(linked - set(self.as_bits))]
        if not linked.isdisjoint(self.as_bits):
            relevant.append(self.scope.table("evidence/links/linked_raters", planes=self._planes.table, slots=slots))
        if any("similar" in formula.raters for formula in formulas):
            relevant.append(self._neighbours)
        rows = self._with_lookups(sql("evidence/relevant_raters", relevant=relevant, slots=slots))
        columns = [*self._similarity.columns] if "similarity" in self.needs.uses else []
        columns += sorted({column for formula in formulas for column in formula.link_columns})
        return self.scope.table("evidence/by_pair", rows=rows, columns=columns), columns

    def _with_lookups(self, pairs: Relation) -> Relation:
        """Adds all that rests on the user and the rater alone. A join is inner where no other raters matter."""
        needs = self.needs
        if "similarity" in needs.uses:
            pairs = self._look_up(pairs, self._neighbours, self._similarity.columns, needs.join("similar"))
        if self.as_bits:
            pairs = self._planes.joined(pairs, needs.join("linked", self.as_bits))
        for network, links in self._links.items():
            join = needs.join("linked", (network,))
            pairs = self.scope.view("evidence/links/from_rows", pairs=pairs, links=links, network=network, join=join)
        return pairs

    def _look_up(self, pairs: Relation, table: str, columns: Sequence[str], join: str) -> Relation:
        return self.scope.view("evidence/looked_up", pairs=pairs, table=table, columns=columns, join=join)

    def _with_raters(self, own: Relation, columns: Sequence[str]) -> Relation:
        known, view = self.context.known, self.scope.view
        if self.route == "arrays":
            return view("evidence/routes/without_self", pairs=self._from_arrays(own, columns))
        if self.route == "edges":
            return view("evidence/routes/edges", own=own, raters=known.raters_by_item, links=self._links["direct"])
        raters = known.as_raters(self._ratings_of_items) if self.route == "few" else known.raters_by_item
        return view("evidence/routes/items", own=own, raters=raters)

    def _from_arrays(self, own: Relation, columns: Sequence[str]) -> Relation:
        arrays = self.context.known.rater_arrays
        return self.scope.view("evidence/routes/arrays", own=own, arrays=arrays, columns=columns)

    def _co_ratings(self, *columns: str) -> Relation:
        """One row per known rating of the batch's users, and other rater of the same item."""
        known, view = self.context.known, self.scope.view
        own = known.own_ratings(self.users)
        if self.route != "few":
            return self._with_raters(own, ("rater_key", *columns))
        shared = view("evidence/shared_ratings", known=known.ratings, own=own, ratings_of_items=self._ratings_of_items)
        return view("evidence/routes/items", own=own, raters=known.as_raters(shared))

    @cached_property
    def _neighbours(self) -> str:
        if self.correlations:
            return self._similarity.neighbours(self._similarity.mirrored(self.correlations, self.users))
        return self._similarity.neighbours(self._similarity.correlations(self._co_ratings("rating")))

    @cached_property
    def _links(self) -> dict[str, str]:
        """One row per user and rater, for each network that is not read as bits."""
        names = (name for name in self.needs.networks if name not in self.as_bits)
        return {name: self.scope.table(self.context.links(built_network(name), self.users)) for name in names}

    @cached_property
    def _ratings_of_items(self) -> str:
        return self.scope.table("evidence/ratings_of_items", known=self.context.known.ratings, targets=self.all_targets)

    @cached_property
    def _planes(self) -> Planes:
        return Planes(self.scope, self.context, self.users, self.as_bits)

    @cached_property
    def _similarity(self) -> Similarity:
        return Similarity(self.scope, self.context, leave_one_out=self.needs.leave_one_out)
