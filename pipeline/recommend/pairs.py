"""Predicts given pairs of user and item from all the loaded ratings."""

from ..core import Source, note
from ..core.settings import Names
from ..data.exporting.destination import Destination
from ..data.exporting.writing import delivery
from ..data.reading import PAIRS, read
from ..db import Query, Table, rows_of, sql
from ..evidence.needs import Needs
from ..methods.choosing import rating_line_up
from ..methods.fits.serving import Serving
from ..methods.line_up import LineUp
from ..methods.method import Feature


def predict_pairs(
    serving: Serving,
    pairs: Source,
    methods: Names | None,
    fallback: str | None,
    rounded: bool,
    to: Destination,
) -> Table:
    """One row per pair and method. If they are written, one row about that."""
    line_up = rating_line_up(serving.registry, serving.dataset, Feature.RATINGS, methods, fallback, rounded)
    deliver = delivery(serving.scope.engine, to, [pairs])
    return deliver(serving.scope, _predictions(serving, line_up, pairs))


def _predictions(serving: Serving, line_up: LineUp, pairs: Source) -> Query:
    """A pair's own rating is hidden from the methods that can do so, as under leave-one-out."""
    scope = serving.scope
    given = scope.table("recommend/given_pairs", ids=read(scope, pairs, PAIRS).relation)
    targets = scope.table("recommend/pair_targets", given=given)
    fits, context = [serving.fit(method) for method in line_up.methods], serving.context_for(line_up.networks, targets)
    formulas = tuple(fit.formula(scope, context, targets) for fit in fits)

    counts, predicted = scope.engine.record(sql("recommend/pair_counts", given=given)), None
    for is_rated in (False, True):
        if counts["rated" if is_rated else "unrated"]:
            some = scope.table("recommend/some_targets", targets=targets, is_rated=is_rated)
            for batch in line_up.predictions(context, Needs(formulas, is_rated), some, (), "Predicting"):
                predicted = scope.gather(predicted, rows_of(batch))

    if counts["unseen"]:
        note(f"Pairs with a user or an item that is not in the data: {counts['unseen']:,}.")
    fitted = [method.name for method in line_up.methods if Feature.LEAVE_ONE_OUT not in method.supports]
    if counts["rated"] and fitted:
        note(f"Pairs whose own rating is in the fit of {', '.join(fitted)}: {counts['rated']:,}.")
    rows = sql("recommend/pair_predictions", given=given, predicted=predicted, methods=len(formulas))
    return rows.bind(labels=line_up.labels)
