"""How each user of a batch reaches each rater. docs/developing.md explains masks, planes and codes."""

from functools import cached_property

from ..db.engine import shape_of
from ..db.scope import Scope
from ..db.templates import Relation, sql
from ..networks.masks import MaskNetwork
from ..networks.network import EVERY_USER
from ..networks.registry import NETWORKS
from .needs import Context, Needs


def coded_networks(scope: Scope, context: Context, needs: Needs) -> tuple[str, ...]:
    """The networks whose links are read as bits. The others take a join each."""
    coded = tuple(name for name in needs.networks if isinstance(NETWORKS[name], MaskNetwork))
    # Edges that all weigh 1 or -1 can share those bits.
    if coded and "direct" in needs.networks:
        graded = scope.engine.count(sql("evidence/links/graded_edges", edges=context.networks.edges))
        return coded if graded else (*coded, "direct")
    return coded


class Links:
    def __init__(self, scope: Scope, context: Context, users: Relation, coded: tuple[str, ...]) -> None:
        self._scope, self._context, self._users, self.coded = scope, context, users, coded
        self._tables: dict[str, str] = {}
        self._masked = [network for name in coded if isinstance(network := NETWORKS[name], MaskNetwork)]
        self._searches = list(dict.fromkeys(network.search for network in self._masked))
        self._digits = (context.networks.depth - 1).bit_length()
        # One bit of a code each.
        self._planes = [
            *(f"{name}_trusted" for name in coded),
            *(f"{name}_distrusted" for name in coded if NETWORKS[name].has_distrust),
            *(f"{search}_hops_{digit}" for search in self._searches for digit in range(self._digits)),
        ]

    @cached_property
    def slots(self) -> Relation:
        """Where the bit of each user lies."""
        positions = self._context.networks.positions
        user_count = self._scope.engine.count(EVERY_USER) if self.coded else 0
        inputs = {"positions": positions if self.coded else shape_of(positions), "users": self._users}
        return self._scope.view("evidence/links/slots", user_count=user_count, **inputs)

    def table(self, network: str) -> str:
        """One row per user and rater in a network."""
        if network not in self._tables:
            links = NETWORKS[network].links(self._context.networks, self._users, self._context.settings.threshold)
            self._tables[network] = self._scope.table(links)
        return self._tables[network]

    def with_codes(self, pairs: Relation, *, linked_only: bool) -> Relation:
        """Adds `code` to rows that have a slot, a source_bit and a rater_key."""
        if not self.coded:
            return self._scope.view("evidence/links/without_codes", pairs=pairs)
        inputs = {"pairs": pairs, "masks": self._masks, "planes": self._planes}
        return self._scope.view("evidence/links/linked_codes" if linked_only else "evidence/links/all_codes", **inputs)

    def decoded(self, rows: Relation) -> Relation:
        """Adds each coded network's trust, distrust and hops to rows that have a code."""
        return self._scope.view(
            "evidence/links/decoded",
            rows=rows,
            networks=[NETWORKS[name] for name in self.coded],
            planes=self._planes,
            digits=self._digits,
            settings=self._context.networks.settings,
        )

    @cached_property
    def _masks(self) -> str:
        networks = self._context.networks
        return self._scope.table(
            "evidence/links/planes",
            masks=networks.masks,
            edges=networks.edges if "direct" in self.coded else shape_of(networks.edges),
            slots=self.slots,
            networks=self._masked,
            searches=self._searches,
            digits=self._digits,
            settings=networks.settings,
            threshold=self._context.settings.threshold,
        )
