"""Networks whose weights follow from the hops alone. They are kept as bit masks, with one bit for each source."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ..core.console import progress
from ..core.settings import NetworkSettings
from ..db.scope import Scope
from ..db.templates import Query, Relation, sql
from .network import EVERY_USER, Network, Networks, in_batches

LAST_BLOCK = 2**31 - 1


@dataclass(frozen=True)
class MaskNetwork(Network):
    # What it makes of each verdict of its search: trust (1), distrust (-1) or a dropped pair (0).
    signs: Callable[[NetworkSettings], dict[str, int]] = field(kw_only=True)
    shares_search_of: str | None = None

    @property
    def search(self) -> str:
        return self.shares_search_of or self.name

    def build(self, scope: Scope, networks: Networks, sources: Relation) -> None:
        engine = scope.engine
        if not engine.count(networks.positions):  # all searches share them
            engine.append(networks.positions, sql("networks/masks/positions", edges=networks.edges, sources=sources))
        blocks = engine.highest(networks.positions, "block", -1) + 1
        networks = replace(networks, edges=scope.table("networks/masks/edges_by_target", edges=networks.edges))
        if engine.recurses:
            in_batches(
                f"Propagating {self.name}",
                blocks,
                lambda first, last: engine.append(networks.masks, self._step("search", networks, first, last)),
            )
        else:
            self._level_by_level(scope, networks)

    def inline(self, scope: Scope, networks: Networks) -> Networks:
        positions = scope.table("networks/masks/positions", edges=networks.edges, sources=EVERY_USER)
        networks = replace(networks, positions=positions)
        return replace(networks, masks=scope.table(self._step("search", networks)))

    def layers(self, networks: Networks) -> Query:
        return sql("networks/masks/layers", masks=networks.masks, network=self, settings=networks.settings)

    def reached(self, networks: Networks, sources: Relation) -> Query:
        tables = {"masks": networks.masks, "positions": networks.positions, "sources": sources}
        return sql("networks/masks/reached", network=self, settings=networks.settings, **tables)

    def _level_by_level(self, scope: Scope, networks: Networks) -> None:
        """What search.sql does, as a loop over the same pieces, for an engine whose recursion cannot aggregate."""
        horizon = networks.settings.horizon
        levels = scope.table(self._step("level_zero", networks))
        with progress(f"Propagating {self.name}", horizon + 1) as advance:
            for hops in range(horizon):
                frontier = sql("networks/masks/frontier", levels=levels, hops=hops)
                if not scope.engine.append(
                    levels, self._step("next_level", networks, frontier=frontier, reached=levels)
                ):
                    break
                advance(1)
            scope.engine.append(networks.masks, self._step("verdicts", networks, levels=levels))

    def _step(self, name: str, networks: Networks, first: int = 0, last: int = LAST_BLOCK, **inputs: Relation) -> Query:
        inputs |= {"edges": networks.edges, "positions": networks.positions}
        settings = {"search": self.search, "horizon": networks.settings.horizon, "first": first, "last": last}
        return sql(f"networks/masks/{name}", **inputs, **settings)
