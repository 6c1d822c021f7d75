"""Rankers order items without predicting a rating. An item's score is the sum of weight times vote over its raters."""

from collections.abc import Callable
from dataclasses import dataclass

from ..data.dataset import Dataset
from ..db import Query, Relation, Scope, sql, union_all
from ..evidence.needs import Context
from ..networks.network import Network
from ..networks.registry import NETWORKS
from ..networks.reputation import NOBODY, widely_distrusted
from .list_batch import ListBatch, in_order
from .method import Feature, Fit, Method

# An item with more raters than this is a blockbuster, and a rater with more items is prolific, like a bot.
MOST_RATINGS = 3000
LIST_COLUMNS: tuple[str, ...] = ("score", "support", "trusted_raters", "co_raters", "basis")


def votes_of(known: Relation, dataset: Dataset, *, by_rating: bool = True) -> Query:
    """The known ratings, each with its vote."""
    template = "graded_votes" if by_rating and dataset.scale_max > dataset.scale_min else "equal_votes"
    return sql(f"methods/rankers/{template}", known=known, dataset=dataset)


def stated_and_propagated(batch: ListBatch, network: Network | None) -> tuple[Query, Query]:
    """The users' own edges, and their links in a network that goes further. Without a network, both are empty."""
    further = network if network and network.propagates else None
    return batch.context.links(network and NETWORKS["direct"], batch.users), batch.context.links(further, batch.users)


@dataclass(frozen=True, kw_only=True)
class Ranker(Method):
    # One row per user, rater and role in which the rater counts: user_key, rater_key, weight, role. The role is
    # trusted, co-rater or blocked. Each user also has one row, crowd, with the weight that every rater has.
    weights: Callable[[Votes, ListBatch], Query]
    votes_by_rating: bool  # or else every vote is 1
    heeds_reputation: bool = False  # whether, on a network, the widely distrusted lose their weight

    kind = "a ranker"
    supports = Feature.LISTS | Feature.EVENTS | Feature.REASONS
    list_columns = LIST_COLUMNS

    def fit(self, scope: Scope, context: Context) -> Fit:
        return Votes(scope, context, self)


class Votes(Fit):
    """Each known rating's vote, and their totals by item and by rater."""

    def __init__(self, scope: Scope, context: Context, ranker: Ranker) -> None:
        dataset, known = context.dataset, context.known.ratings
        heeds = ranker.network and ranker.heeds_reputation
        distrusted = widely_distrusted(scope, dataset, context.networks.edges) if heeds else NOBODY
        self.ranker, self._votes = ranker, votes_of(known, dataset, by_rating=ranker.votes_by_rating)
        self.items = scope.table("methods/rankers/item_votes", votes=self._votes, distrusted=distrusted)
        self._order = in_order(scope, sql("methods/rankers/counted_items", items=self.items), "item")
        self.raters = scope.table("methods/rankers/rater_votes", votes=self._votes, distrusted=distrusted)
        inputs = {"known": known, "items": self.items, "distrusted": distrusted}
        self.queues = scope.table("methods/rankers/queues", most=MOST_RATINGS, **inputs)

    def reasons(self, batch: ListBatch, pair: str) -> Relation:
        weights = batch.scope.table(self.ranker.weights(self, batch))
        return sql("methods/rankers/reasons", weights=weights, votes=self._votes, items=self.items, pair=pair)

    def item_scores(self, batch: ListBatch) -> Relation:
        scope = batch.scope
        weights = scope.table(self.ranker.weights(self, batch))
        # For one list, reading all the votes of prolific raters is quicker than looking some up.
        most = batch.context.dataset.ratings if batch.is_for_one_user else MOST_RATINGS
        voters = scope.table("methods/rankers/voters", weights=weights, raters=self.raters, most=most)
        shortlist = batch.shortlist(self._order, pulled_down=voters)
        tallies = sql("methods/rankers/tallies", votes=self._votes, voters=voters, shortlist=shortlist)
        prolific = sql("methods/rankers/prolific", voters=voters)
        if scope.engine.count(prolific):
            return self._with_prolific(batch, scope.table(tallies), weights, prolific)
        return sql("methods/rankers/scores", tallies=tallies, items=self.items, weights=weights)

    def _with_prolific(self, batch: ListBatch, tallies: str, weights: str, prolific: Relation) -> Relation:
        """Their votes are looked up for the items that others brought in, and then for any that may still be listed."""

        def scored(tallies: str) -> str:
            whole = sql("methods/rankers/with_prolific", tallies=tallies, votes=self._votes, prolific=prolific)
            return batch.scope.table("methods/rankers/scores", tallies=whole, items=self.items, weights=weights)

        scores = scored(tallies)
        if batch.request.own_candidates:  # each of those has a tally
            return scores
        inputs = {"scores": batch.allowed(scores), "items": batch.allowed_items(self.items), "n": batch.request.n}
        more = batch.scope.table(
            "methods/rankers/within_reach", prolific=prolific, weights=weights, tallies=tallies, **inputs
        )
        return union_all([scores, scored(more)])
