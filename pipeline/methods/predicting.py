"""A fit that predicts ratings, and so can list items by them. Scoring every item for every user is the last resort."""

from abc import abstractmethod
from functools import cached_property

from ..core.console import note
from ..db.engine import rows_of
from ..db.scope import Scope
from ..db.templates import Relation, sql
from ..evidence.assembler import in_batches
from ..evidence.formula import Formula
from ..evidence.from_raters import can_start_from_raters, scores_from_raters
from ..evidence.needs import Context, Needs
from .line_up import on_scale
from .list_batch import ListBatch
from .method import Fit

# A formula that keeps to one of these puts the items in the same order for every user.
IMPERSONAL = (
    {"item_mean", "item_ratings", "global_mean", "rating", "deviation", "rater_key"},
    {"global_mean", "user_mean", "user_ratings"},
)
MANY_PAIRS = 10**6


class PredictingFit(Fit):
    def __init__(self, scope: Scope, context: Context) -> None:
        self.scope, self.context = scope, context
        self._has_warned = False

    @abstractmethod
    def formula(self, scope: Scope, context: Context, targets: Relation) -> Formula: ...

    def support(self, formula: Formula) -> Formula:
        """How many raters count in a prediction."""
        return Formula("item_ratings")

    def item_scores(self, batch: ListBatch) -> Relation:
        pairs = batch.every_pair(self.context.known.item_totals)
        batch.pairs_scored = batch.scope.engine.count(pairs)
        if batch.pairs_scored > MANY_PAIRS and not (self._has_warned or batch.request.candidates):
            note("This method has to score every item for every user. A ranker is much quicker.")
            self._has_warned = True
        return self._scores(batch.scope, batch.context, pairs)

    def _needs(self, formula: Formula) -> Needs:
        return Needs((formula, self.support(formula)))

    def _scores(self, scope: Scope, context: Context, targets: Relation) -> Relation:
        scores = None
        for batch in in_batches(
            context, self._needs(self.formula(scope, context, targets)), targets, "Predicting", rounds=0
        ):
            scores = scope.gather(scores, rows_of(_as_item_scores(scope, context, batch.scores)))
        assert scores
        return scores


class FormulaFit(PredictingFit):
    """A formula needs no fitting, and it is known which items it can have a value for."""

    @abstractmethod
    def formula_on(self, context: Context) -> Formula: ...

    def formula(self, scope: Scope, context: Context, targets: Relation) -> Formula:
        return self.formula_on(context)

    def item_scores(self, batch: ListBatch) -> Relation:
        scope, context, formula = batch.scope, batch.context, self.formula_on(batch.context)
        if any(formula.uses <= facts for facts in IMPERSONAL):
            return self._scores(scope, context, batch.shortlist(self._item_order))
        if self._starts_from_raters:
            return _as_item_scores(
                scope, context, scores_from_raters(scope, context, self._needs(formula), batch.users)
            )
        return super().item_scores(batch)

    @cached_property
    def _starts_from_raters(self) -> bool:
        return can_start_from_raters(self.context, self._needs(self.formula_on(self.context)))

    @cached_property
    def _item_order(self) -> str:
        for_nobody = sql("methods/lists/for_nobody", items=self.context.known.item_totals)
        with Scope(self.scope.engine) as work:
            return self.scope.table("methods/lists/item_order", scores=self._scores(work, self.context, for_nobody))


def _as_item_scores(scope: Scope, context: Context, scores: Relation) -> Relation:
    return sql("methods/lists/predicted", predictions=on_scale(scope, context.dataset, scores, 1, ["score_1"]))
