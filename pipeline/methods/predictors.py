"""Predictors: each is one SQL file with a header and one expression, in sql/methods/predictors or a user's folder."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache, cached_property
from pathlib import Path

from ..core.errors import TrustrecError, unknown
from ..core.sql_files import Params, declared_params, read_sql_file
from ..db.scope import Scope
from ..db.templates import Relation, double, environment, sql
from ..evidence.formula import DEGREE_COLUMNS, NETWORK_COLUMNS, RATER_COLUMNS, RATER_SETS, TARGET_COLUMNS, Formula
from ..evidence.from_raters import can_start_from_raters, scores_from_raters
from ..evidence.needs import Context, Needs
from .list_batch import ListBatch, in_order
from .method import Feature, Fit, Method
from .predicting import PredictingFit, as_item_scores
from .trial import CONSTANTS, check_syntax, try_formula

HEADER_FIELDS = ("formula", "source", "weight", "raters", "params")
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
            _rendered(self.text, self.weight, self.params, depth),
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


def read_predictor(path: Path, params: Mapping[str, float] | None = None, *, is_own: bool = False) -> Predictor:
    """A user's own is tried out at once. Of the `params`, it takes those that its header names."""
    return _predictor(path, read_sql_file(path), tuple((params or {}).items()), is_own)


@cache
def _predictor(path: Path, text: str, given: Params, is_own: bool) -> Predictor:
    try:
        header = _header(text)
        defaults = declared_params(text, taken=[*RATER_COLUMNS, *TARGET_COLUMNS, *CONSTANTS, "weight"])
        params = tuple((name, dict(given).get(name, value)) for name, value in defaults.items())
        weight = header.get("weight") and _with_values(header["weight"], params)
        raters = " ".join(header.get("raters", "all").lower().split())
        if raters not in RATER_SETS:
            raise unknown("`raters:` value", raters, RATER_SETS)
        formula = Formula(_rendered(text, weight, params, 1), raters=raters)
        counting = try_formula(formula, weight) if is_own else frozenset[str]()
    except TrustrecError as error:
        raise TrustrecError(f"The predictor {path} has a mistake: {error}") from error
    return Predictor(
        path.stem,
        header.get("formula", ""),
        header.get("source", path.name),
        "always" if formula.uses & NETWORK_COLUMNS else "never",
        path=path,
        text=text,
        own_text=text if is_own else "",
        params=params,
        weight=weight,
        raters=raters,
        counting=counting,
    )


def _header(text: str) -> dict[str, str]:
    header: dict[str, str] = {}
    for word, value in HEADER_LINE.findall(text):
        name = word.lower()
        if name in header:
            raise TrustrecError(f"it has two `{name}:` lines. Keep one.")
        if name in HEADER_FIELDS:
            header[name] = value.strip()
        elif get_close_matches(name, HEADER_FIELDS, cutoff=0.8):  # any other is a remark
            raise unknown("header field", word, HEADER_FIELDS)
    return header


def _literals(params: Params) -> dict[str, str]:
    return {name: f"({double(value)})" for name, value in params}


def _with_values(expression: str, params: Params) -> str:
    if not params:
        return expression
    check_syntax(formula := Formula(expression))
    return formula.expression(_literals(params))


@cache
def _rendered(text: str, weight: str | None, params: Params, depth: int) -> str:
    macros = environment().get_template("methods/predictor_macros.sql").make_module({"depth": depth})
    try:
        names = _literals(params) | ({"weight": f"({weight})"} if weight else {})
        expression = environment().from_string(text).render(vars(macros), **names)
    except Exception as error:  # a template can raise whatever Python can
        line = f"line {error.lineno}: " if hasattr(error, "lineno") else ""
        raise TrustrecError(f"{line}in a Jinja tag, {error}") from error
    return _with_values(expression, params)
