"""Networks whose weights differ from pair to pair. They are kept as one row per pair."""

from dataclasses import dataclass, replace

from ..db.scope import Scope
from ..db.templates import Query, Relation, sql
from .network import EVERY_USER, Network, NetworkTables


@dataclass(frozen=True)
class WeightedNetwork(Network):
    """sql/networks/weighted/NAME.sql leads from `edges` and `sources` to source_key, target_key, weight and hops."""

    passes_on_from: str | None = None  # the setting that holds the least weight with which a user passes trust on

    runs_on_spark = False

    def build(self, scope: Scope, networks: NetworkTables, sources: Relation) -> None:
        numbered = scope.table("networks/weighted/blocks", edges=networks.edges, sources=sources)
        self._in_batches(
            scope.engine,
            networks.graded,
            numbered,
            lambda blocks: self._rows(networks, sql("networks/batch", rows=numbered, blocks=blocks)),
        )

    def inline(self, scope: Scope, networks: NetworkTables) -> NetworkTables:
        return replace(networks, graded=scope.table(self._rows(networks, EVERY_USER)))

    def layers(self, networks: NetworkTables, served: list[Network]) -> Query:
        return sql("networks/weighted/layers", graded=networks.graded, network=self.name)

    def reached(self, networks: NetworkTables, sources: Relation) -> Query:
        least = getattr(networks.settings, self.passes_on_from) if self.passes_on_from else 0
        return sql("networks/weighted/reached", graded=networks.graded, sources=sources, network=self.name, least=least)

    def _rows(self, networks: NetworkTables, sources: Relation) -> Query:
        pairs = sql(f"networks/weighted/{self.name}", edges=networks.edges, sources=sources, settings=networks.settings)
        return sql("networks/weighted/named", pairs=pairs, network=self.name)
