"""Fits that predict ratings, and so can list items by them."""

from collections.abc import Callable
from dataclasses import dataclass

from ..core import note
from ..db import Query, Relation, Scope, sql
from ..evidence.assembler import in_batches
from ..evidence.formula import Formula
from ..evidence.needs import Context, Needs
from ..networks.network import Network
from .line_up import on_scale
from .list_batch import ListBatch
from .method import Feature, Fit, Learnt, Method

MANY_PAIRS = 10**6


@dataclass(frozen=True, kw_only=True)
class Model(Method):
    """It learns from the known ratings, and then predicts any pair."""

    learn: Callable[[Scope, Context, Network | None, Learnt | None], Fit]

    kind = "a fitted model"
    supports = Feature.RATINGS | Feature.LISTS | Feature.STORING  # leave-one-out would take a fit for each rating
    fit_reads_network = True

    def fit(self, scope: Scope, context: Context) -> Fit:
        return self.learn(scope, context, self.network, None)

    def restore(self, scope: Scope, context: Context, learnt: Learnt) -> Fit:
        return self.learn(scope, context, self.network, learnt)


class PredictingFit(Fit):
    _has_warned = False

    def support(self, formula: Formula) -> Formula:
        """How many raters count in a prediction."""
        return Formula("item_ratings")

    def item_scores(self, batch: ListBatch) -> Relation:
        pairs = batch.every_pair(batch.context.known.item_totals)
        batch.pairs_scored = batch.scope.engine.count(pairs)
        if batch.pairs_scored > MANY_PAIRS and not (self._has_warned or batch.request.candidates):
            note("This method has to score every item for every user. A ranker is much quicker.")
            self._has_warned = True
        return self.scores_of(batch.scope, batch.context, pairs)

    def scores_of(self, scope: Scope, context: Context, targets: Relation) -> str:
        formula, scores = self.formula(scope, context, targets), None
        for batch in in_batches(context, Needs((formula, self.support(formula))), targets, "Predicting", rounds=0):
            scores = scope.gather(scores, as_item_scores(scope, context, batch.scores))
        assert scores
        return scores


def as_item_scores(scope: Scope, context: Context, scores: Relation) -> Query:
    return sql("methods/lists/predicted", predictions=on_scale(scope, context.dataset, scores, 1, ["score_1"]))
