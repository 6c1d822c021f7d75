"""A predictor as a method: its expression, and the items that are worth scoring with it."""

import re
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

from ...core import TrustrecError
from ...core.sql_files import Params
from ...db import Relation, Scope, sql
from ...db.templates import double, environment
from ...evidence.formula import DEGREE_COLUMNS, Formula
from ...evidence.from_raters import can_start_from_raters, scores_from_raters
from ...evidence.needs import Context, Needs
from ..list_batch import ListBatch, in_order
from ..method import Feature, Fit, Method
from ..model import PredictingFit, as_item_scores
from .trial import check_syntax

HEADER_LINE = re.compile(r"^[ \t]*--[ \t]*(\w+)[ \t]*:(.*)", re.MULTILINE)
# A rater's weight, for a predictor whose header gives none.
WEIGHTS = {"all": "1", "linked": "trust + distrust", "similar": "similarity"}
# A formula that keeps to one of these puts the items in the same order for every user.
IMPERSONAL = (
    {"item_mean", "item_ratings", "global_mean", "rating", "deviation", "rater_key", *DEGREE_COLUMNS},
    {"global_mean", "user_mean", "user_ratings"},
)


@dataclass(frozen=True, kw_only=True)
class Predictor(Method):
    path: Path
    text: str
    weight: str | None  # of one rater
    raters: str
    # The aggregates in it that would count a target's row without a rater.
    counting: frozenset[str] = frozenset()

    kind = "a formula"
    supports = Feature.RATINGS | Feature.LISTS | Feature.LEAVE_ONE_OUT | Feature.EXPLANATION
    runs_on_spark = True

    @property
    def reads_edges(self) -> bool:
        return bool(self.network or self.formula().uses & DEGREE_COLUMNS)

    def fit(self, scope: Scope, context: Context) -> Fit:
        return PredictorFit(scope, context, self)

    def formula(self, depth: int = 1) -> Formula:
        """`depth` is the most hops in its network."""
        formula = Formula(
            rendered(self.text, self.weight, self.params, depth),
            self.network.name if self.network else None,
            self.raters,
        )
        return formula.skipping_empty_row(self.counting) if self.counting else formula

    def details(self) -> dict[str, str | None]:
        expression = HEADER_LINE.sub("", self.text).strip()
        return {"weight": self.weight, "raters": self.raters, "file": str(self.path), "expression": expression}


class PredictorFit(PredictingFit):
    """A formula needs no fitting. For lists, its columns tell which items are worth scoring."""

    def __init__(self, scope: Scope, context: Context, predictor: Predictor) -> None:
        self._scope, self._context, self._predictor = scope, context, predictor

    def formula(self, scope: Scope, context: Context, targets: Relation) -> Formula:
        return self._predictor.formula(context.networks.depth)

    def item_scores(self, batch: ListBatch) -> Relation:
        scope, context, formula = batch.scope, batch.context, self._predictor.formula(batch.context.networks.depth)
        if any(formula.uses <= facts for facts in IMPERSONAL):
            return self.scores_of(scope, context, batch.shortlist(self._item_order))
        if can_start_from_raters(context, needs := Needs((formula, self.support(formula)))):
            return as_item_scores(scope, context, scores_from_raters(scope, context, needs, batch.users))
        return super().item_scores(batch)

    @cached_property
    def _item_order(self) -> str:
        for_nobody = sql("methods/lists/for_nobody", items=self._context.known.item_totals)
        with Scope(self._scope.engine) as work:
            return in_order(self._scope, self.scores_of(work, self._context, for_nobody), "item")

    def support(self, formula: Formula) -> Formula:
        if not formula.over_raters:
            return Formula("item_ratings" if formula.uses & {"item_mean", "item_ratings"} else "0")
        weight = self._predictor.weight or " + ".join(WEIGHTS[kind] for kind in formula.raters.split(" or "))
        return replace(formula, text=f"count(rating) filter (where ({weight}\n) <> 0)")


def _literals(params: Params) -> dict[str, str]:
    return {name: f"({double(value)})" for name, value in params}


def with_values(expression: str, params: Params) -> str:
    if not params:
        return expression
    check_syntax(formula := Formula(expression))
    return formula.expression(_literals(params))


@cache
def rendered(text: str, weight: str | None, params: Params, depth: int) -> str:
    macros = environment().get_template("methods/predictor_macros.sql").make_module({"depth": depth})
    try:
        names = _literals(params) | ({"weight": f"({weight})"} if weight else {})
        expression = environment().from_string(text).render(vars(macros), **names)
    except Exception as error:  # a template can raise whatever Python can
        line = f"line {error.lineno}: " if hasattr(error, "lineno") else ""
        raise TrustrecError(f"{line}in a Jinja tag, {error}") from error
    return with_values(expression, params)
