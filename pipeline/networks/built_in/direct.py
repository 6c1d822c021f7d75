"""The edges as they were stated."""

from dataclasses import dataclass, replace

from ...db.scope import Scope
from ...db.templates import Query, Relation, sql
from ..network import EVERY_USER, Network, Networks


@dataclass(frozen=True)
class Direct(Network):
    """It is read from the edges. Building it only copies them, for the relation `propagated`."""

    propagates = False

    def build(self, scope: Scope, networks: Networks, sources: Relation) -> None:
        scope.engine.append(networks.graded, sql("networks/direct/rows", reached=self.reached(networks, EVERY_USER)))

    def inline(self, scope: Scope, networks: Networks) -> Networks:
        return replace(networks, depth=1)

    def layers(self, networks: Networks) -> Query:
        return sql("networks/weighted/layers", graded=networks.graded, network=self.name)

    def reached(self, networks: Networks, sources: Relation) -> Query:
        return sql("networks/direct/reached", edges=networks.edges, sources=sources)


NETWORK = Direct("direct", "Only the user's own edges count.", has_distrust=True, built_with=())
