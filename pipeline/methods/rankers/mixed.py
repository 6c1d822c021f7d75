"""Items by the votes of the user's nearest co-raters, of trusted raters, and of everybody."""

from ...db import Query, sql
from ..list_batch import ListBatch
from ..voting import MOST_RATINGS, Ranker, Votes, stated_and_propagated

BLOCKBUSTER_SAMPLE = 100  # how many of its raters can be found as co-raters through it


def weights(votes: Votes, batch: ListBatch) -> Query:
    stated, links = stated_and_propagated(batch, votes.ranker.network)
    return sql(
        "methods/rankers/mixed",
        users=batch.users,
        known=batch.context.known.ratings,
        items=votes.items,
        raters=votes.raters,
        queues=votes.queues,
        stated=stated,
        links=links,
        most=MOST_RATINGS,
        sample=BLOCKBUSTER_SAMPLE,
    )


METHOD = Ranker(
    "mixed",
    "votes of co-raters, trusted raters and everyone",
    "ranker: fixed weights, for recommend before a fit",
    "optionally",
    weights=weights,
    votes_by_rating=True,
    heeds_reputation=True,
)
