"""Rankers order items without predicting a rating. An item's score is the sum of weight times vote over its raters."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from ..db.scope import Scope
from ..db.templates import Query, Relation, sql
from ..evidence.needs import Context
from .list_batch import ListBatch
from .method import Feature, Fit, Method


@dataclass(frozen=True)
class Votes:
    """Each known rating's vote, and their totals by item and by rater."""

    ratings: Relation
    items: str
    raters: str


@dataclass(frozen=True)
class Ranker(Method):
    kind = "a ranker"
    supports = Feature.LISTS | Feature.EVENTS
    list_columns = ("score", "support", "trusted_raters", "co_raters", "basis")
    votes_by_rating: ClassVar[bool]  # or else every vote is 1

    def fit(self, scope: Scope, context: Context) -> Fit:
        dataset = context.dataset
        template = "graded_votes" if self.votes_by_rating and dataset.scale_max > dataset.scale_min else "equal_votes"
        votes = sql(f"methods/rankers/{template}", known=context.known.ratings, dataset=dataset)
        totals = (scope.table(f"methods/rankers/{kind}_votes", votes=votes) for kind in ("item", "rater"))
        return RankerFit(self, Votes(votes, *totals))

    @abstractmethod
    def weights(self, batch: ListBatch, votes: Votes) -> Query:
        """One row per user, rater and role in which the rater counts: user_key, rater_key, weight, role.

        The role is trusted, co-rater or blocked. Each user also has one row, crowd, with the weight of every rater.
        """


@dataclass(frozen=True)
class RankerFit(Fit):
    ranker: Ranker
    votes: Votes

    def item_scores(self, batch: ListBatch) -> Relation:
        scope, votes = batch.scope, self.votes
        weights = scope.table(self.ranker.weights(batch, votes))
        voters = scope.table("methods/rankers/voters", weights=weights, raters=votes.raters)
        shortlist = batch.shortlist(votes.items, pulled_down=voters)
        inputs = {"votes": votes.ratings, "items": votes.items, "weights": weights, "voters": voters}
        return sql("methods/rankers/scores", shortlist=shortlist, **inputs)
