"""Networks whose weights differ from pair to pair. They are kept as one row per pair."""

from dataclasses import dataclass, field, replace

from ..db.scope import Scope
from ..db.templates import Query, Relation, sql
from .network import EVERY_USER, Network, Networks, in_batches

LAST_KEY = 2**31 - 1


@dataclass(frozen=True)
class WeightedNetwork(Network):
    """Its rows come from sql/networks/weighted/NAME.sql, a range of user keys at a time."""

    # The setting that holds the least weight with which a user passes trust on.
    passes_on_from: str | None = field(default=None, kw_only=True)

    runs_on_spark = False

    def build(self, scope: Scope, networks: Networks, sources: Relation) -> None:
        in_batches(
            f"Propagating {self.name}",
            scope.engine.highest(EVERY_USER, "user_key", -1) + 1,
            lambda first, last: scope.engine.append(networks.graded, self._rows(networks, sources, first, last)),
        )

    def inline(self, scope: Scope, networks: Networks) -> Networks:
        return replace(networks, graded=scope.table(self._rows(networks, EVERY_USER, 0, LAST_KEY)))

    def layers(self, networks: Networks) -> Query:
        return sql("networks/weighted/layers", graded=networks.graded, network=self.name)

    def reached(self, networks: Networks, sources: Relation) -> Query:
        least = getattr(networks.settings, self.passes_on_from) if self.passes_on_from else 0
        return sql("networks/weighted/reached", graded=networks.graded, sources=sources, network=self.name, least=least)

    def _rows(self, networks: Networks, sources: Relation, first: int, last: int) -> Query:
        inputs = {"edges": networks.edges, "sources": sources, "settings": networks.settings}
        return sql(f"networks/weighted/{self.name}", first=first, last=last, **inputs)
