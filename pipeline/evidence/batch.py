"""The evidence for one batch of whole users, and the formulas' values from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from ..db.engine import union_all
from ..db.scope import Scope
from ..db.templates import Relation
from .formula import Formula
from .known import NO_ITEM_TOTALS
from .links import Links
from .needs import Context, Needs
from .similarity import Similarity
from .sums import over_groups

# How a target meets the other raters of its item. All routes give the same scores.
#   few:    a plain join with those raters alone. It needs nothing prepared.
#   items:  a plain join with a sorted copy of all the ratings.
#   arrays: unnests each item's raters, which keeps a target's pairs together and makes their sums much cheaper.
#   edges:  follows the user's edges, where only those count and they are fewer than the items' raters.
Route = Literal["few", "items", "arrays", "edges"]


@dataclass
class Batch:
    """Each step runs when it is first needed, and ends with the scope."""

    scope: Scope
    context: Context
    needs: Needs
    users: Relation
    wanted: Relation  # the targets, of which only those of the `users` count
    route: Route
    coded: tuple[str, ...]  # the networks that are read as bits
    correlations: Relation | None = None  # everybody's, if they were worked out in advance

    @cached_property
    def targets(self) -> str:
        """The batch's targets, each with a number and with what is known of its user and its item."""
        known, uses = self.context.known, self.needs.uses
        item_totals: Relation = NO_ITEM_TOTALS
        if not uses.isdisjoint({"item_mean", "item_ratings"}):
            item_totals = (
                known.item_totals
                if self.route != "few"
                else self.scope.view("evidence/known/item_totals", known=self._ratings_of_items)
            )
        return self.scope.table(
            "evidence/batch_targets",
            targets=self.wanted,
            users=self.users,
            user_totals=known.user_totals,
            item_totals=item_totals,
            grand_totals=known.grand_totals,
            slots=self._links.slots,
            hidden=int(self.needs.leave_one_out),
            own_rating="hidden_rating" if self.needs.leave_one_out else "0e0",
        )

    @cached_property
    def scores(self) -> Relation:
        """The targets' own columns, and score_0… in the formulas' order, before clamping."""
        formulas = dict(enumerate(self.needs.formulas))
        over_raters = {place: formula for place, formula in formulas.items() if formula.over_raters}
        grouped = {place: found for place, formula in over_raters.items() if (found := self._over_groups(formula))}
        each_rater = {place: formula for place, formula in over_raters.items() if place not in grouped}
        sums = []
        if grouped:
            sums.append(self._aggregated(self._groups([formulas[place] for place in grouped]), grouped))
        if each_rater:
            sums.append(self._aggregated(self.pairs(list(each_rater.values())), each_rater))
        given = {place: formula.given for place, formula in formulas.items() if formula.given}
        expressions = [
            f"score_{place}"
            if place in over_raters
            else formula.expression(self.context.constants | {"given": f"given_{place}.prediction"})
            for place, formula in formulas.items()
        ]
        inputs = {"targets": self.targets, "users": self.users, "sums": sums, "given": given}
        return self.scope.view("evidence/scores", expressions=expressions, **inputs)

    def pairs(self, formulas: Sequence[Formula]) -> Relation:
        """One row per target and other rater who may matter to the formulas, with the columns that they name."""
        needs, links, view = replace(self.needs, formulas=tuple(formulas)), self._links, self.scope.view
        pairs = self._other_raters
        if "similarity" in needs.uses:
            pairs = self._with_similarity(pairs, self._similarity.columns, similar_only=needs.only("similar"))
        if not set(self.coded).isdisjoint(needs.networks):
            pairs = links.decoded(links.with_codes(pairs, linked_only=needs.only("linked", self.coded)))
        for network in needs.networks:
            if network not in self.coded:
                join = "inner" if needs.only("linked", (network,)) else "left"
                pairs = view(
                    "evidence/links/joined", pairs=pairs, links=links.table(network), network=network, join=join
                )
        if "earned_trust" in needs.uses:
            epsilon = self.context.epsilon
            agreements = self.scope.table("evidence/agreements", co_ratings=self._co_ratings, epsilon=epsilon)
            records = self.context.known.track_records(epsilon)
            pairs = view("evidence/with_earned_trust", pairs=pairs, agreements=agreements, track_records=records)
        return pairs

    def _over_groups(self, formula: Formula) -> Formula | None:
        is_coded = formula.network in (None, *self.coded)
        return over_groups(formula) if self.route != "few" and is_coded else None

    def _groups(self, formulas: list[Formula]) -> Relation:
        """One row per target and code. Linked and similar raters are summed in a pass each, with its own join."""
        passes, view = [], self.scope.view
        if any("linked" in formula.raters for formula in formulas):
            linked = self._links.with_codes(self._other_raters, linked_only=True)
            passes.append(view("evidence/linked_groups", pairs=linked))
        if any("similarity" in formula.uses for formula in formulas):
            similar = self._with_similarity(self._other_raters, (*self._similarity.columns, "code"), similar_only=True)
            passes.append(view("evidence/similar_groups", pairs=similar))
        groups = view("evidence/with_facts", groups=union_all(passes), targets=self.targets, facts=self.needs.facts)
        return self._links.decoded(groups)

    def _aggregated(self, rows: Relation, formulas: dict[int, Formula]) -> Relation:
        expressions = {place: formula.expression(self.context.constants) for place, formula in formulas.items()}
        inputs = {"rows": rows, "targets": self.targets, "facts": self.needs.facts}
        return self.scope.view("evidence/aggregated", expressions=expressions, **inputs)

    def _with_similarity(self, pairs: Relation, columns: Sequence[str], *, similar_only: bool) -> Relation:
        inputs = {"pairs": pairs, "neighbours": self._neighbours, "join": "inner" if similar_only else "left"}
        joined = self.scope.view("evidence/similarity/joined", columns=columns, **inputs)
        return self._similarity.of_pairs(self.scope, joined)

    @cached_property
    def _other_raters(self) -> Relation:
        return self._with_raters(self.targets, ("rater_key", "rating", "deviation"))

    @cached_property
    def _co_ratings(self) -> Relation:
        """One row per known rating of the batch's users, and other rater of the same item."""
        known = self.context.known
        own = known.own_ratings(self.scope, self.users)
        if self.route == "few":
            shared = self.scope.view(
                "evidence/shared_ratings", known=known.ratings, own=own, met=self._ratings_of_items
            )
            return self.scope.view("evidence/routes/items", mine=own, raters=known.as_raters(self.scope, shared))
        earns = "earned_trust" in self.needs.uses
        return self._with_raters(own, ("rater_key", "rating", "deviation") if earns else ("rater_key", "rating"))

    @cached_property
    def _neighbours(self) -> str:
        scope, similarity = self.scope, self._similarity
        if self.correlations:
            correlations = similarity.mirrored(scope, self.correlations, self.users)
        else:
            correlations = similarity.correlations(scope, self._co_ratings)
        rows = similarity.neighbours(scope, correlations)
        placed = scope.view("evidence/links/with_slots", pairs=rows, slots=self._links.slots)
        coded = self._links.with_codes(placed, linked_only=False)
        return scope.table("evidence/similarity/neighbours", neighbours=coded, columns=similarity.columns)

    def _with_raters(self, mine: Relation, columns: Sequence[str]) -> Relation:
        known, view = self.context.known, self.scope.view
        if self.route == "arrays":
            return view("evidence/routes/arrays", mine=mine, arrays=known.rater_arrays, columns=columns)
        if self.route == "edges":
            return view(
                "evidence/routes/edges", mine=mine, raters=known.raters_by_item, links=self._links.table("direct")
            )
        raters = known.as_raters(self.scope, self._ratings_of_items) if self.route == "few" else known.raters_by_item
        return view("evidence/routes/items", mine=mine, raters=raters)

    @cached_property
    def _ratings_of_items(self) -> str:
        return self.scope.table("evidence/ratings_of_items", known=self.context.known.ratings, targets=self.wanted)

    @cached_property
    def _links(self) -> Links:
        return Links(self.scope, self.context, self.users, self.coded)

    @cached_property
    def _similarity(self) -> Similarity:
        return Similarity(self.context, leave_one_out=self.needs.leave_one_out)
