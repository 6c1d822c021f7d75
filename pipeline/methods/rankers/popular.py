"""Items by their number of raters or, on a network, by the user's trust in those raters."""

from dataclasses import replace

from ...db import Query, sql
from ...networks.network import Network
from ...networks.registry import NETWORKS
from ..list_batch import ListBatch
from ..voting import Ranker, Votes


def weights(votes: Votes, batch: ListBatch) -> Query:
    return _weights_on(votes.ranker.network, batch)


def _weights_on(network: Network | None, batch: ListBatch) -> Query:
    links = batch.context.links(network, batch.users)
    return sql("methods/rankers/popular", users=batch.users, links=links, crowd_weight=1e-12 if network else 1)


METHOD = Ranker(
    "popular",
    "number of raters; on a network, Σ t",
    "ranker: the usual baseline of lists",
    "optionally",
    weights=weights,
    votes_by_rating=False,
)
# For a user who is not in the data. Its network serves only to leave out the widely distrusted.
FOR_STRANGERS = replace(
    METHOD,
    base="popular_for_strangers",
    network=NETWORKS["direct"],
    weights=lambda _, batch: _weights_on(None, batch),
    votes_by_rating=True,
    heeds_reputation=True,
)
