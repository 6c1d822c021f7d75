"""Makes top-N lists, a batch of users at a time. Serving and measuring both come through here."""

import time

from ..core.console import announce_if_long, progress
from ..core.settings import check_number
from ..core.terms import option
from ..db.engine import shape_of
from ..db.scope import Scope
from ..db.templates import Relation, sql
from ..evidence.needs import Context
from .list_batch import ListBatch, ListRequest
from .method import Fit, Method

BATCH_ROWS = 2_000_000  # a batch aims at this many scored pairs of user and item
LONGEST_LIST = 10**9
SECONDS_TO_JUDGE_PACE = 10


def check_length(name: str, n: int) -> None:
    check_number(name, n, 1, LONGEST_LIST, whole=True)


def top_lists(scope: Scope, context: Context, method: Method, fit: Fit, users: Relation, request: ListRequest) -> str:
    """One row per user and rank, with user_key, rank, item_key, item_id and the columns of the fit's scores."""
    engine, positions = scope.engine, context.networks.positions
    by_block = positions if method.network and method.network.propagates else shape_of(positions)
    places = scope.table("methods/lists/places", users=users, positions=by_block)
    lists, first, end = None, 0, engine.count(places)
    size = max(1, BATCH_ROWS // context.dataset.ratings)  # no user has more items than that
    started, is_announced = time.monotonic(), False
    with progress(f"Listing by {method.name}", end) as advance:
        # Without users there is one empty batch, which gives the table its columns.
        while lists is None or first < end:
            with Scope(engine) as inner:
                members = inner.table("methods/lists/batch_users", places=places, first=first, size=size)
                batch = ListBatch(inner, context, members, request)
                top = sql("methods/lists/top", scores=batch.allowed(fit.item_scores(batch)), n=request.n)
                ranked = inner.table(top)
                lists = scope.gather(lists, sql("methods/lists/ranked", top=ranked))
                work = max(batch.pairs_scored, engine.highest(ranked, "pairs_scored", 1))
            advance(min(size, end - first))
            first += size
            if not is_announced and (elapsed := time.monotonic() - started) > SECONDS_TO_JUDGE_PACE:
                is_announced = announce_if_long(elapsed / first * (end - first), _ways_out(end))
            size = max(1, min(4 * size, 2048, size * BATCH_ROWS // work))
    return lists


def _ways_out(users: int) -> str:
    return (
        f"it makes lists for {users:,} users. For less, choose a ranker such as mixed@direct, or measure lists on a "
        f"sample with {option('sample_users', 0.01)}."
    )
