"""Rewrites a formula so that it runs over groups of raters, which is much less work than running over each rater.

Raters whom the user reaches in the same way share their trust, distrust and hops. So `sum(trust * deviation)` over
the raters equals `sum(trust * total_deviation)` over such groups. Most formulas consist of sums of that kind.
"""

from dataclasses import replace

from sqlglot import exp

from .formula import NETWORK_COLUMNS, RATER_COLUMNS, Formula, columns_in, written

# The products of a rater's values that a group keeps a total of.
TOTALS = {
    (): "total_raters",
    ("rating",): "total_rating",
    ("deviation",): "total_deviation",
    ("similarity",): "total_similarity",
    ("rating", "similarity"): "total_similarity_rating",
    ("deviation", "similarity"): "total_similarity_deviation",
}
VALUES = RATER_COLUMNS - NETWORK_COLUMNS  # these differ within a group


class _NotASumError(Exception):
    pass


def over_groups(formula: Formula) -> Formula | None:
    """None for a formula that needs each rater, such as a median, or one to which every rater matters."""
    tree = exp.Paren(this=formula.tree.copy())
    of_raters = [column for column in tree.find_all(exp.Column) if column.name.lower() in RATER_COLUMNS]
    if formula.raters == "all" or not all(column.find_ancestor(exp.Sum) for column in of_raters):
        return None
    try:
        for call in list(tree.find_all(exp.Sum)):
            call.set("this", _total(call.this, ()))
    except _NotASumError:
        return None
    return replace(formula, text=written(tree))


def _total(term: exp.Expr, factors: tuple[str, ...]) -> exp.Expr:
    """The sum over one group of the term times the `factors`."""
    term = term.unnest()
    if isinstance(term, exp.Distinct | exp.Order):
        raise _NotASumError
    if _is_shared(term):
        return exp.paren(term) * _column(factors)
    if isinstance(term, exp.Column):
        return _column((*factors, term.name.lower()))
    if isinstance(term, exp.Add | exp.Sub):
        return exp.paren(type(term)(this=_total(term.left, factors), expression=_total(term.right, factors)))
    if isinstance(term, exp.Mul):
        for one, other in ((term.left.unnest(), term.right), (term.right.unnest(), term.left)):
            if _is_shared(one):
                return exp.paren(one) * _total(other, factors)
            if isinstance(one, exp.Column):
                return _total(other, (*factors, one.name.lower()))
    if isinstance(term, exp.If) and term.args.get("false") and _is_shared(term.this):
        branches = {side: _total(term.args[side], factors) for side in ("true", "false")}
        return exp.If(this=term.this.copy(), **branches)
    raise _NotASumError


def _is_shared(term: exp.Expr) -> bool:
    return columns_in(term).isdisjoint(VALUES)


def _column(factors: tuple[str, ...]) -> exp.Expr:
    if not (name := TOTALS.get(tuple(sorted(factors)))):
        raise _NotASumError
    return exp.column(name)
