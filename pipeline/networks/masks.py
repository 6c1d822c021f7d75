"""Networks whose weights follow from the hops alone. They are kept as bit masks, with one bit for each source."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ..core import progress
from ..core.settings import NetworkSettings
from ..db import Query, Relation, Scope, sql, steps_in
from .network import EVERY_USER, Network, NetworkTables

step = steps_in("networks/masks")


@dataclass(frozen=True)
class MaskNetwork(Network):
    """Its search goes one hop further with sql/networks/masks/SEARCH_level.sql."""

    # What it makes of each verdict of its search: trust (1), distrust (-1) or a dropped pair (0).
    signs: Callable[[NetworkSettings], dict[str, int]] = field(kw_only=True)
    reuses_trust: bool = False  # whether its search differs from that of `trust` only through distrust edges

    def build(self, scope: Scope, networks: NetworkTables, sources: Relation) -> None:
        engine, positions = scope.engine, networks.positions
        if not engine.count(positions):  # all searches share them
            engine.append(positions, step("positions", edges=networks.edges, sources=sources))
        if not engine.recurses:
            self._level_by_level(scope, networks)
        elif not (self.reuses_trust and engine.append(networks.masks, self._same_as_trust(networks))):
            self._recursively(scope, networks)

    def inline(self, scope: Scope, networks: NetworkTables) -> NetworkTables:
        positions = scope.table(step("positions", edges=networks.edges, sources=EVERY_USER))
        return replace(networks, positions=positions, masks=scope.table(self._search(networks, positions)))

    def layers(self, networks: NetworkTables, served: list[Network]) -> Query:
        return step("layers", masks=networks.masks, search=self.search, networks=served, settings=networks.settings)

    def reached(self, networks: NetworkTables, sources: Relation) -> Query:
        tables = {"masks": networks.masks, "positions": networks.positions, "sources": sources}
        return step("reached", network=self, settings=networks.settings, **tables)

    def look_up(self, networks: NetworkTables, sources: Relation, pairs: Relation) -> Query:
        tables = {"masks": networks.masks, "positions": networks.positions, "pairs": pairs}
        return step("looked_up", network=self, settings=networks.settings, **tables)

    def _same_as_trust(self, networks: NetworkTables) -> Query:
        return step("same_as_trust", masks=networks.masks, edges=networks.edges, search=self.search)

    def _recursively(self, scope: Scope, networks: NetworkTables) -> None:
        positions, second_hop = networks.positions, step("second_hop", masks=networks.masks)
        has_second_hop = self.reuses_trust and networks.settings.horizon == 2 and scope.engine.count(second_hop) > 0

        def search(blocks: range) -> Query:
            found = {"trust": sql("networks/batch", rows=second_hop, blocks=blocks)} if has_second_hop else {}
            return self._search(networks, sql("networks/batch", rows=positions, blocks=blocks), **found)

        self._in_batches(scope.engine, networks.masks, positions, search)

    def _search(self, networks: NetworkTables, positions: Relation, **found: Query) -> Query:
        """`found` has the users whom trust edges reach at the last hop, where an earlier search has found them."""
        edges, last = networks.edges, networks.settings.horizon - 1
        return step(
            "search",
            first_level=step("first_level", edges=edges, positions=positions, network=self),
            next_level=self._level(edges, "inner_levels", range(1, last), seen_in="recurring.inner_levels"),
            last_level=self._level(edges, "inner_levels", range(last, last + 1), seen_in="inner_levels", **found),
            verdicts=step("verdicts", levels="all_levels", network=self, horizon=last + 1),
        )

    def _level_by_level(self, scope: Scope, networks: NetworkTables) -> None:
        """What search.sql does, as a loop over the same pieces, for an engine whose recursion cannot aggregate."""
        edges, horizon = networks.edges, networks.settings.horizon
        levels = scope.table(step("first_level", edges=edges, positions=networks.positions, network=self))
        with progress(f"Propagating {self.name}", horizon) as advance:
            for hops in range(1, horizon):
                if not scope.engine.append(levels, self._level(edges, levels, range(hops, hops + 1), seen_in=levels)):
                    break
                advance(1)
            scope.engine.append(networks.masks, step("verdicts", levels=levels, network=self, horizon=horizon))
        scope.drop(levels)

    def _level(self, edges: Relation, levels: str, hops: range, *, seen_in: str, **found: Query) -> Query:
        """The level after the one in `levels` that lies within `hops`."""
        frontier = step("frontier", levels=levels, hops=hops)
        trust, distrust = (step("arrivals", edges=edges, frontier=frontier, sign=sign) for sign in (1, -1))
        inputs = {"trust": trust, "distrust": distrust, "seen": step("seen", levels=seen_in, frontier=frontier)}
        return step(f"{self.search}_level", frontier=frontier, **inputs | found)
