"""The route for lists: it starts from the raters who matter to a user, and scores whatever they rated."""

from ..db import Relation, Scope, shape_of, sql
from ..networks.registry import built_network
from .needs import Context, Needs
from .similarity import Similarity

NEED_ALL_RATERS = {"item_mean", "item_ratings", "earned_trust", "trusted_by", "distrusted_by"}


def can_start_from_raters(context: Context, needs: Needs) -> bool:
    """Whether the first formula has no value on the items that none of its raters rated."""
    formula, known = needs.formulas[0], context.known
    if not formula.over_raters or formula.raters == "all" or not needs.uses.isdisjoint(NEED_ALL_RATERS):
        return False
    inputs = {"user_totals": known.user_totals, "grand_totals": known.grand_totals, "network": formula.network}
    expression = formula.expression(context.constants)
    return not known.scope.engine.count(
        sql("evidence/from_raters/value_without_raters", expression=expression, **inputs)
    )


def scores_from_raters(scope: Scope, context: Context, needs: Needs, users: Relation) -> Relation:
    """user_key, item_key and score_0… for each user and item that has such a rater."""
    formula, known = needs.formulas[0], context.known
    co_ratings = sql("evidence/routes/items", own=known.own_ratings(users), raters=known.raters)
    neighbours = Similarity(scope, context, leave_one_out=False).correlations(co_ratings)
    return sql(
        "evidence/from_raters/scores",
        raters=known.raters,
        links=context.links(built_network(formula.network) if formula.network else None, users),
        neighbours=neighbours if "similarity" in needs.uses else shape_of(neighbours),
        user_totals=known.user_totals,
        grand_totals=known.grand_totals,
        network=formula.network,
        join={"linked": "left", "similar": "right", "linked or similar": "full"}[formula.raters],
        target_columns=needs.target_columns,
        expressions=[formula.expression(context.constants) for formula in needs.formulas],
    )
