"""Items by the votes of the user's nearest co-raters, of trusted raters, and of everybody."""

from ...db.engine import shape_of
from ...db.templates import Query, Relation, sql
from ...networks.registry import NETWORKS
from ..list_batch import ListBatch
from ..ranking import Ranker, Votes


class Mixed(Ranker):
    votes_by_rating = True

    def weights(self, batch: ListBatch, votes: Votes) -> Query:
        context = batch.context
        stated = NETWORKS["direct"].links(context.networks, batch.users, context.settings.threshold)
        links: Relation = shape_of(stated)
        if self.network and self.network.propagates:
            links = batch.scope.table(self.network.links(context.networks, batch.users, context.settings.threshold))
        return sql(
            "methods/rankers/mixed",
            users=batch.users,
            known=context.known.ratings,
            items=votes.items,
            raters=votes.raters,
            stated=stated if self.network else shape_of(stated),
            links=links,
        )


METHOD = Mixed(
    "mixed", "votes of co-raters, trusted raters and everyone", "ranker: the default of recommend", "optionally"
)
