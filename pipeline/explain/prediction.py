"""Splits one prediction into a base and each rater's contribution, by probing the predictor's own formula."""

from dataclasses import replace
from typing import Any

from ..core import note
from ..data.ids import find_key
from ..data.titles import about_item
from ..db import Relation, Table, no_rows, one_row, sql
from ..evidence.assembler import at_once
from ..evidence.batch import Batch
from ..evidence.formula import RATER_COLUMNS, Formula
from ..evidence.needs import Needs
from ..methods.fits.serving import Serving
from ..methods.line_up import on_scale
from ..methods.method import Feature, Method
from ..networks.registry import default_network
from .reasons import explain_listing

VALUES = frozenset({"rating", "deviation"})
SHARES = {"rater_key": "integer", "rating": "double", "deviation": "double", "weight": "double", "hops": "integer"}


def explain_prediction(serving: Serving, name: str | None, user: object, item: object) -> Table:
    """The user's own rating is hidden, as under leave-one-out."""
    scope, engine, dataset = serving.scope, serving.scope.engine, serving.dataset
    default = f"trust_cf@{default_network(dataset)}" if dataset.edges else "cf"
    method = serving.default_ranker() if dataset.events and not name else serving.registry.method(name or default)
    if Feature.REASONS in method.supports:
        return explain_listing(serving, method, user, item)
    method.check(dataset, Feature.EXPLANATION)
    user_key, item_key = find_key(engine, "user", user), find_key(engine, "item", item)

    target = scope.table("explain/target", user=user_key, item=item_key)
    facts = engine.record(target)
    context = serving.context_for(method.networks, one_row(user_key=user_key))
    formula = serving.fit(method).formula(scope, context, target)
    about_raters = _about_raters(formula, method.details()["weight"])
    needs = Needs((formula, *about_raters.values()), leave_one_out=facts["hidden_rating"] is not None)
    batch = at_once(scope, context, needs, target)

    scores = scope.table(sql("explain/score", scores=batch.scores))
    shares = _shares(batch, about_raters) if about_raters else no_rows(**SHARES, share="double", contribution="double")
    predicted = on_scale(scope, dataset, scores, 1, ["score_0", "user_ratings", "hidden_rating"])
    outcome = scope.table("explain/outcome", predicted=predicted, shares=shares)
    _remark(method, formula, engine.record(outcome) | facts)
    parts = sql("explain/parts", outcome=outcome, shares=shares).bind(method=method.name)
    return engine.table(about_item(engine, parts, item))


def _about_raters(formula: Formula, weight: str | None) -> dict[str, Formula]:
    """The formula to probe, and those of a rater's weight and hops. Empty if no rater takes part."""
    if not formula.over_raters:
        if "item_mean" not in formula.uses:
            return {}
        formula = replace(formula, text=formula.expression({"item_mean": "avg(rating)"}))
    about = {"expression": formula}
    if weight:
        about["weight"] = replace(formula, text=weight).of_one_rater()
    if formula.network:
        about["hops"] = replace(formula, text="hops").of_one_rater()
    return about


def _shares(batch: Batch, about: dict[str, Formula]) -> Relation:
    probed = about["expression"]
    expressions = {name: formula.expression(batch.context.constants) for name, formula in about.items()}
    return batch.scope.table(
        "explain/shares",
        pairs=batch.pairs,
        targets=batch.targets,
        **{"weight": "null", "hops": "null"} | expressions,
        counts="weight <> 0" if "weight" in about else "true",
        values=sorted(probed.uses & VALUES),
        evidence=[replace(probed, text=name).expression({}) for name in sorted(probed.uses & RATER_COLUMNS - VALUES)],
        facts=batch.needs.target_columns,
    )


def _remark(method: Method, formula: Formula, outcome: dict[str, Any]) -> None:
    if outcome["own_rating"] is not None:
        note(f"The user gave this item {outcome['own_rating']:g}. That rating is hidden here, as under leave-one-out.")
    if outcome["prediction"] is not None:
        if not outcome["adds_up"]:
            note(f"{method.name} is not a weighted sum over these raters, so they have no shares.")
    elif "user_mean" in formula.uses and not outcome["user_ratings"]:
        note(f"No prediction: {method.name} needs the user's mean, and the user has rated no other item.")
    elif not outcome["other_raters"]:
        note("No prediction: nobody else has rated the item.")
    else:
        note(
            f"No prediction: {method.name} has no value here. The item has {outcome['other_raters']:,} other "
            "rater(s), but none with the weight that it needs, or their weights cancel."
        )
