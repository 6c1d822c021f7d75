"""Serves lists from all the loaded ratings."""

from collections.abc import Mapping
from typing import Any

from ..core import call, note, option
from ..data.exporting.destination import Destination
from ..data.exporting.writing import delivery
from ..data.titles import with_titles
from ..db import Relation, Table, sql
from ..methods.fits.serving import Serving
from ..methods.list_batch import NO_PAIRS, ListRequest
from ..methods.listing import check_length, top_lists
from ..methods.method import Feature, Method
from ..methods.rankers.popular import FOR_STRANGERS
from ..methods.registry import on_edges
from .filters import Items, each_given, read_filter
from .users import Ids, Users


def recommend(
    serving: Serving,
    name: str | None,
    given: Ids | None,
    n: int,
    to: Destination,
    *,
    candidates: Items | None,
    exclude: Items | None,
    allow_unknown: bool,
) -> Table:
    """The named users' lists, or everybody's. If they are written, one row about that."""
    check_length("n", n)
    scope, engine = serving.scope, serving.scope.engine
    users = Users.named(scope, given, allow_unknown=allow_unknown)
    if name or given is None:
        method = serving.registry.usable(name or on_edges("learned", serving.dataset), serving.dataset, Feature.LISTS)
    else:
        method = serving.default_ranker()
    deliver = delivery(engine, to, [*each_given(candidates), *each_given(exclude)], holds_lists=True)

    allowed = read_filter(scope, "candidates", candidates, users.ids)
    excluded = read_filter(scope, "exclude", exclude, users.ids)
    are_own = allowed is not None and engine.highest(allowed, "user_key", -(2**31)) > -(2**31)  # a row has a user
    request, columns = (
        ListRequest(int(n), allowed, excluded or NO_PAIRS, are_own),
        ["rank", "item_id", *method.list_columns],
    )

    lists = _lists(serving, method, users.known, request)
    found = engine.record(sql("recommend/outcome", users=users.known, lists=lists))
    _remark(serving, method, users.only, found, n, " that the filters allow" if allowed or excluded else "")
    if users.unknown:
        note(f"Users who are not in the data get the popular list: {engine.count(users.unknown):,}.")
        popular = _lists(serving, FOR_STRANGERS, users.unknown, request)
        lists = scope.gather(lists, "recommend/for_strangers", lists=popular, columns=columns)
    rows = sql("recommend/lists", lists=lists, users=users.ids, columns=["user_id"] * (users.only is None) + columns)
    return deliver(scope, with_titles(engine, rows))


def _lists(serving: Serving, method: Method, users: Relation, request: ListRequest) -> str:
    fit = serving.fit(method)
    return top_lists(serving.scope, serving.context_for(method.networks, users), method, fit, users, request)


def _remark(serving: Serving, method: Method, user: str | None, found: Mapping[str, Any], n: int, allowed: str) -> None:
    predicts = Feature.RATINGS in method.supports
    hint = f" The default ranker needs less: leave out {option('method')}." if predicts else ""
    if user is None or not found["users"]:
        if missing := found["users"] - found["listed"]:
            note(f"{missing:,} of {found['users']:,} users get no list: no unrated item{allowed} has a score.{hint}")
        return
    if not found["ratings"] and not predicts:
        trusted = "those they trust, where `basis` says so, and on " if method.network else ""
        note(f"This user has no ratings, so the list rests on {trusted}popularity.")
    elif found["rows"] < n:
        cause = "" if found["ratings"] else "This user has no ratings. "
        note(f"{cause}{method.name} has a score for {found['rows']:,} of the unrated items{allowed}.{hint}")
    if found["rows"] and method.supports & (Feature.EXPLANATION | Feature.REASONS):
        settings = serving.given_settings | ({"params": serving.registry.params} if serving.registry.params else {})
        command = call("explain", user, found["first_item"], method=method.name, **settings)
        note(f"To see what put an item there: {command}.")
