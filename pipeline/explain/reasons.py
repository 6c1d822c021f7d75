"""Splits a ranker's score of one item into what each rater, each of the user's items and popularity add to it."""

from ..core import note
from ..data.ids import find_key
from ..data.titles import about_item
from ..db import Table, one_row, sql
from ..methods.fits.serving import Serving
from ..methods.list_batch import ListBatch, ListRequest
from ..methods.method import Feature, Method


def explain_listing(serving: Serving, method: Method, user: object, item: object) -> Table:
    scope, engine = serving.scope, serving.scope.engine
    method.check(serving.dataset, Feature.REASONS)
    user_key, item_key = find_key(engine, "user", user), find_key(engine, "item", item)
    users, pair = scope.table(one_row(user_key=user_key)), scope.table(one_row(user_key=user_key, item_key=item_key))
    fit, request = serving.fit(method), ListRequest(1, pair, own_candidates=True)
    batch = ListBatch(scope, serving.context_for(method.networks, users), users, request)
    if engine.record(sql("explain/target", user=user_key, item=item_key))["hidden_rating"] is not None:
        note("The user has rated this item, so it is never listed. Its score here rests on that rating too.")
    elif not engine.count(batch.allowed(fit.item_scores(batch))):
        note("This item is never listed for the user: nobody who counts for them likes it.")
    reasons = sql("explain/reasons", reasons=fit.reasons(batch, pair)).bind(method=method.name)
    return engine.table(about_item(engine, reasons, item))
