"""Whom to follow, from all the loaded edges."""

from dataclasses import replace

from ..core import note
from ..data.dataset import Dataset
from ..data.exporting.destination import Destination
from ..data.exporting.writing import delivery
from ..db import Scope, Table, sql, without
from ..methods.fits.serving import Serving
from ..methods.fits.stored import store_fit
from ..methods.listing import check_length
from ..methods.method import Fit
from ..methods.people import PEOPLE, Graph
from .users import Ids, Users


def suggest_people(serving: Serving, given: Ids | None, n: int, to: Destination) -> Table:
    """The named users' lists, or everybody's. If they are written, one row about that."""
    check_length("n", n)
    scope, engine = serving.scope, serving.scope.engine
    serving.dataset.require_edges("Suggesting people")
    users, deliver = Users.named(scope, given), delivery(engine, to, holds_lists=True)
    graph, fit = serving.kept(PEOPLE, lambda owner, _: _fitted(serving, owner))
    lists = graph.lists(scope, PEOPLE, fit, users.known, int(n))
    if unserved := engine.count(without(users.known, lists, "user_key")):
        note(f"Users for whom nobody is left to suggest: {unserved:,}.")
    return deliver(scope, sql("recommend/people", lists=lists))


def store_people(scope: Scope, dataset: Dataset) -> None:
    dataset.require_edges("Suggesting people")
    context = Graph(scope, dataset).context
    store_fit(scope, replace(context, dataset=dataset), PEOPLE, PEOPLE.fit(scope, context))


def _fitted(serving: Serving, owner: Scope) -> tuple[Graph, Fit]:
    graph = Graph(owner, serving.dataset)
    return graph, serving.fit_in(owner, graph.context, PEOPLE)
