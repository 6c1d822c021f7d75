"""Serves lists from all the loaded ratings."""

from ..core.console import note
from ..core.terms import option
from ..data.exporting.destination import Destination
from ..data.exporting.writing import delivery
from ..data.ids import current, find_key
from ..data.titles import with_titles
from ..db.engine import Table, one_row
from ..db.templates import Query, sql
from ..methods.list_batch import NO_PAIRS, ListRequest
from ..methods.listing import check_length, top_lists
from ..methods.method import Feature, Method
from ..methods.serving import Serving
from .filters import Items, each_given, read_filter


def recommend(
    serving: Serving,
    name: str | None,
    user: object,
    n: int,
    candidates: "Items | None",
    exclude: "Items | None",
    to: Destination,
) -> Table:
    """One user's list or, without a user, everybody's. If they are written, one row about that."""
    check_length("n", n)
    engine, dataset = serving.scope.engine, serving.dataset
    method = serving.registry.usable(name or ("mixed@direct" if dataset.edges else "mixed"), dataset, Feature.LISTS)
    user_key = None if user is None else find_key(engine, "user", user)
    deliver = delivery(engine, to, [*each_given(candidates), *each_given(exclude)], holds_lists=True)
    return deliver(serving.scope, _lists(serving, method, user_key, int(n), candidates, exclude))


def _lists(
    serving: Serving, method: Method, user_key: int | None, n: int, candidates: "Items | None", exclude: "Items | None"
) -> Query:
    scope, engine = serving.scope, serving.scope.engine
    allowed, excluded = read_filter(scope, "candidates", candidates), read_filter(scope, "exclude", exclude)
    are_own = allowed is not None and engine.highest(allowed, "user_key", -1) >= 0
    request = ListRequest(n, allowed, excluded or NO_PAIRS, are_own)
    users = scope.table(current("user")) if user_key is None else one_row(user_key=user_key)
    fit = serving.fit(method)
    lists = top_lists(scope, serving.context_for(method.networks, users), method, fit, users, request)

    found = engine.record(sql("recommend/outcome", users=users, lists=lists))
    predicts = Feature.RATINGS in method.supports
    filtered = " that the filters allow" if allowed or excluded else ""
    hint = f" The default ranker needs less: leave out {option('method')}." if predicts else ""
    if user_key is None:
        if missing := found["users"] - found["listed"]:
            note(f"{missing:,} of {found['users']:,} users get no list: no unrated item{filtered} has a score.{hint}")
    elif not found["ratings"] and not predicts:
        trusted = "those they trust, where `basis` says so, and on " if method.network else ""
        note(f"This user has no ratings, so the list rests on {trusted}popularity.")
    elif found["rows"] < n:
        cause = "" if found["ratings"] else "This user has no ratings. "
        note(f"{cause}{method.name} has a score for {found['rows']:,} of the unrated items{filtered}.{hint}")
    columns = ["user_id"] * (user_key is None) + ["rank", "item_id", *method.list_columns]
    return with_titles(engine, sql("recommend/lists", lists=lists, columns=columns))
