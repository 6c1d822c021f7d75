"""A predictor's expression, parsed, so that it can be tied to a network and share a SELECT with others."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property

import sqlglot
from sqlglot import exp

from ..db import Relation

# The columns that a formula may use: of the network, of one rater, and of the target alone.
NETWORK_COLUMNS = frozenset({"trust", "distrust", "hops"})
DEGREE_COLUMNS = frozenset({"trusted_by", "distrusted_by"})
RATER_COLUMNS = NETWORK_COLUMNS | DEGREE_COLUMNS | {"rating", "deviation", "similarity", "earned_trust", "rater_key"}
TARGET_COLUMNS = frozenset({"user_mean", "item_mean", "global_mean", "user_ratings", "item_ratings"})
# Which raters can change a formula's value. Where it names some, the others may be skipped.
RATER_SETS = ("all", "linked", "similar", "linked or similar")


@dataclass(frozen=True)
class Formula:
    """An expression over a target's other raters, or over the target alone."""

    text: str
    network: str | None = None
    raters: str = "all"
    # Predictions made elsewhere, as (user_key, item_key, prediction). The expression reads them as `given`.
    given: Relation | None = None

    @cached_property
    def tree(self) -> exp.Expr:
        """Shared with other formulas of the same text, so change only a copy."""
        return _parsed(self.text)

    @cached_property
    def uses(self) -> frozenset[str]:
        """The evidence that it names."""
        return columns_in(self.tree) & (RATER_COLUMNS | TARGET_COLUMNS)

    @property
    def over_raters(self) -> bool:
        return bool(self.uses & RATER_COLUMNS)

    @property
    def link_columns(self) -> list[str]:
        return [f"{self.network}_{name}" for name in self.uses & NETWORK_COLUMNS]

    def expression(self, replacements: Mapping[str, str]) -> str:
        """As SQL, with `trust` renamed to this network's column, and other columns replaced as given."""
        renamed = {name: f"{self.network}_{name}" for name in NETWORK_COLUMNS if self.network} | dict(replacements)
        tree = exp.Paren(this=self.tree.copy())
        for column in list(tree.find_all(exp.Column)):
            if text := renamed.get(column.name.lower()):
                column.replace(exp.Var(this=text))
        return written(tree)

    def of_one_rater(self) -> Formula:
        """The aggregate that, over one rater, has this plain expression's value."""
        return replace(self, text=f"max({self.text}\n) filter (where rating is not null)")

    def skipping_empty_row(self, aggregates: Collection[str]) -> Formula:
        """Each target has one row without a rater. Most aggregates skip it, but avg(if(rating > 3, 1, 0)) does not."""
        tree = exp.Paren(this=self.tree.copy())
        for function in list(tree.find_all(exp.Func)):
            if written(function.copy()).partition("(")[0].lower() in aggregates:
                call = function.parent if isinstance(function.parent, exp.WithinGroup) else function
                has_rater = _parsed("rating is not null").copy()
                if isinstance(call.parent, exp.Filter):
                    call.parent.expression.set("this", exp.and_(has_rater, call.parent.expression.this))
                else:
                    call.replace(filtered := exp.Filter(expression=exp.Where(this=has_rater)))
                    filtered.set("this", call)
        return replace(self, text=written(tree))


def columns_in(tree: exp.Expr) -> frozenset[str]:
    return frozenset(column.name.lower() for column in tree.find_all(exp.Column))


def written(tree: exp.Expr) -> str:
    """It may change the tree."""
    return tree.sql("duckdb", copy=False, comments=False, normalize_functions="lower")


@cache
def _parsed(text: str) -> exp.Expr:
    tree = sqlglot.parse(f"select\n{text}", "duckdb")[0]
    assert isinstance(tree, exp.Select)
    expression: exp.Expr = tree.expressions[0]
    for count in expression.find_all(exp.Count):
        if count.this is None or isinstance(count.this, exp.Star | exp.Literal):
            count.set("this", exp.column("rating"))  # the row without a rater must not be counted
    return expression.pop().unalias()
