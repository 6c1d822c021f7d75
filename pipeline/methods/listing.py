"""Makes top-N lists, a batch of users at a time. Serving and measuring both come through here."""

import time
from collections.abc import Iterator

from ..core import option, progress
from ..core.console import announce_if_long
from ..core.settings import check_number
from ..db import Relation, Scope, shape_of, sql
from ..db.chain import Chain
from ..evidence.needs import Context
from .list_batch import FEW_USERS, ListBatch, ListRequest
from .method import Fit, Method

BATCH_ROWS = 2_000_000  # a batch aims at this many scored pairs of user and item
LONGEST_LIST = 10**9
SECONDS_TO_JUDGE_PACE = 10


def check_length(name: str, n: int) -> None:
    check_number(name, n, 1, LONGEST_LIST, whole=True)


def top_lists(scope: Scope, context: Context, method: Method, fit: Fit, users: Relation, request: ListRequest) -> str:
    """One row per user and rank, with user_key, rank, item_key, item_id and the columns of the fit's scores."""
    kind, lists = context.known.kind, None
    if fit.scores_in_one_query and (size := scope.engine.count(users)) <= FEW_USERS:
        chain = Chain(scope.engine)
        scores = fit.item_scores(ListBatch(chain, context, users, request, size))
        return scope.table(chain.ending_in(sql("methods/lists/top_of_few", scores=scores, n=request.n, kind=kind)))
    for batch in in_user_batches(scope, context, method, users, request, f"Listing by {method.name}"):
        scores = batch.allowed(fit.item_scores(batch))
        ranked = batch.scope.table("methods/lists/top", scores=scores, n=request.n, kind=kind)
        lists = scope.gather(lists, sql("methods/lists/ranked", top=ranked))
        batch.pairs_scored = max(batch.pairs_scored, scope.engine.highest(ranked, "pairs_scored", 1))
    assert lists
    return lists


def in_user_batches(
    scope: Scope, context: Context, method: Method, users: Relation, request: ListRequest, title: str
) -> Iterator[ListBatch]:
    """Each is sized by the pairs that the one before scored. Without users there is one, which is empty."""
    engine, positions = scope.engine, context.networks.positions
    by_block = positions if method.network and method.network.propagates else shape_of(positions)
    places = scope.table("methods/lists/places", users=users, positions=by_block)
    first, end = 0, engine.count(places)
    size = max(1, BATCH_ROWS // context.dataset.ratings)  # no user has more items than that
    started, is_announced = time.monotonic(), False
    with progress(title, end) as advance:
        while first < max(end, 1):
            with Scope(engine) as inner:
                members = inner.table("methods/lists/batch_users", places=places, first=first, size=size)
                yield (batch := ListBatch(inner, context, members, request, min(size, end - first), end == 1))
            advance(min(size, end - first))
            first += size
            if not is_announced and (elapsed := time.monotonic() - started) > SECONDS_TO_JUDGE_PACE:
                is_announced = announce_if_long(elapsed / first * (end - first), _ways_out(end, context.known.kind))
            size = max(1, min(4 * size, 2048, size * BATCH_ROWS // max(batch.pairs_scored, 1)))


def _ways_out(users: int, kind: str) -> str:
    other_ranker = "choose a ranker such as mixed@direct, or " * (kind == "item")
    return (
        f"it makes lists for {users:,} users. For less, {other_ranker}measure lists on a "
        f"sample with {option('sample_users', 0.01)}."
    )
