"""The edges as they were stated."""

from ...db import Query, Relation, Scope, sql
from ..graded import GradedNetwork
from ..network import NetworkTables


class Direct(GradedNetwork):
    """It is read from the edges. Building it only copies them, for the relation `propagated`."""

    runs_on_spark = True
    propagates = False

    def build(self, scope: Scope, networks: NetworkTables, sources: Relation) -> None:
        pairs = self.reached(networks, sources)
        scope.engine.append(networks.graded, sql("networks/graded/named", pairs=pairs, network=self.name))

    def reached(self, networks: NetworkTables, sources: Relation) -> Query:
        return sql("networks/direct", edges=networks.edges, sources=sources)


NETWORK = Direct("direct", "Only the user's own edges count.", has_distrust=True, built_with=())
