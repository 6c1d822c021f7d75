"""Items by their number of raters or, on a network, by the user's trust in those raters."""

from ...db.engine import no_rows
from ...db.templates import Query, sql
from ..list_batch import ListBatch
from ..ranking import Ranker, Votes


class Popular(Ranker):
    votes_by_rating = False

    def weights(self, batch: ListBatch, votes: Votes) -> Query:
        context, links = batch.context, no_rows(user_key="integer", rater_key="integer", trust="double")
        if self.network:
            links = self.network.links(context.networks, batch.users, context.settings.threshold)
        return sql("methods/rankers/popular", users=batch.users, links=links, crowd_weight=1e-12 if self.network else 1)


METHOD = Popular("popular", "number of raters; on a network, Σ t", "ranker: the usual baseline of lists", "optionally")
