"""Splits one prediction into a base and each rater's contribution, by probing the predictor's own formula."""

from dataclasses import replace
from typing import Any

from ..core.console import note
from ..data.splits import STORED_RATINGS
from ..db.engine import Table
from ..db.templates import Query, sql
from ..evidence.formulas import RATER_COLUMNS, TARGET_COLUMNS, Formula
from ..evidence.scoring import Scorer, Workspace
from ..methods.catalogue import Method
from ..methods.predicting import LineUp, finished

KEPT_TOTALS = "explained_totals"
VALUES = frozenset({"rating", "deviation"})


def keep_totals(workspace: Workspace) -> None:
    """Sums every user's ratings for all later explanations. Call it outside a stage, whose end would drop them."""
    workspace.engine.define(KEPT_TOTALS, Scorer(workspace, [], STORED_RATINGS).known_steps()["user_totals"])


def explain_prediction(workspace: Workspace, method: Method, user: int, item: int) -> Table:
    """Call it inside a stage, after `keep_totals`. The user's own rating is hidden, as under leave-one-out."""
    engine = workspace.engine
    engine.define("explained_raters", sql("explain/item_raters", item=item))
    engine.define("explained_target", sql("explain/target", user=user, item=item))
    is_rated = engine.record(sql("all_rows", relation="explained_target"))["is_rated"]

    formula = method.formula(workspace.networks.depth)
    about_raters = _about_raters(formula, method.predictor.weight if method.predictor else None)
    scorer = _define_steps(workspace, [formula, *about_raters.values()], user, item, is_rated=is_rated)
    engine.define("explained_scores", scorer.scores())
    if about_raters:
        engine.define("explained_pairs", scorer.pairs())
        engine.define("explained_shares", _shares(scorer, about_raters))
    on_scale = finished(workspace, LineUp([method]), sql("all_rows", relation="explained_scores"), {})
    engine.define("explained_outcome", sql("explain/outcome", finished=on_scale.text, has_raters=bool(about_raters)))
    _remark(method, formula, engine.record(sql("all_rows", relation="explained_outcome")))
    return engine.table(sql("explain/parts", has_raters=bool(about_raters)).bind(method=method.name))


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


def _define_steps(workspace: Workspace, formulas: list[Formula], user: int, item: int, *, is_rated: bool) -> Scorer:
    """The steps of a run, each cut down to the rows that this pair needs."""
    engine = workspace.engine
    scorer = Scorer(workspace, formulas, STORED_RATINGS, leave_one_out=is_rated)
    steps = scorer.known_steps(sort=False)
    of_item = Scorer(workspace, formulas, "explained_raters").known_steps(sort=False)

    def narrowed(step: str) -> Query:
        return sql("explain/narrowed", step=step, rows=steps[step].text, user=user, item=item)

    engine.define("user_totals", sql("all_rows", relation=KEPT_TOTALS), lazy=True)
    engine.define("grand_totals", steps["grand_totals"], lazy=True)
    engine.define("item_totals", of_item["item_totals"], lazy=True)
    if "track_records" in steps:
        engine.define("raters", steps["raters"], lazy=True)  # a record rests on everyone's ratings
        engine.define("track_records", narrowed("track_records"))
    if "raters" in steps:
        engine.define("raters", narrowed("raters") if scorer.context["neighbours"] else of_item["raters"])
    for name, query in scorer.batch_steps("explained_target").items():
        engine.define(name, query)
    return scorer


def _shares(scorer: Scorer, about: dict[str, Formula]) -> Query:
    expressions = (formula["expression"] for formula in scorer.context["formulas"][1:])
    probed = about["expression"]
    return sql(
        "explain/shares",
        **{"weight": "null", "hops": "null"} | dict(zip(about, expressions, strict=True)),
        weighs="weight" in about,
        columns=sorted(probed.uses & VALUES),
        evidence=[replace(probed, text=name).expression({}) for name in sorted(probed.uses & RATER_COLUMNS - VALUES)],
        facts=sorted(TARGET_COLUMNS & frozenset().union(*(formula.uses for formula in about.values()))),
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
