"""Serves lists from all the loaded ratings."""

from ..core.console import note
from ..core.terms import option
from ..data.dataset import Dataset
from ..data.ids import current
from ..db.engine import one_row
from ..db.templates import Query, sql
from ..methods.cache import Serving
from ..methods.list_batch import ListRequest
from ..methods.listing import top_lists
from ..methods.method import Feature, Method
from .filters import Items, read_filter


def default_ranker(dataset: Dataset) -> str:
    return "mixed@direct" if dataset.edges else "mixed"


def recommendations(
    serving: Serving, method: Method, user_key: int | None, n: int, candidates: "Items | None", exclude: "Items | None"
) -> Query:
    """One user's list or, without a key, everybody's."""
    scope, engine = serving.scope, serving.scope.engine
    allowed, excluded = read_filter(scope, "candidates", candidates), read_filter(scope, "exclude", exclude)
    are_own = allowed is not None and engine.highest(allowed, "user_key", -1) >= 0
    request = ListRequest(n, allowed, excluded or ListRequest(n).excluded, are_own)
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
    return sql("recommend/lists", lists=lists, columns=columns)
