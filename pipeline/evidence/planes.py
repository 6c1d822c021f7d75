"""Reads the networks that are kept as bit masks. docs/developing.md explains masks and planes."""

from functools import cached_property

from ..db import Relation, Scope, shape_of, sql
from ..networks.masks import MaskNetwork
from ..networks.network import EVERY_USER
from ..networks.registry import NETWORKS
from .needs import Context, Needs


def networks_as_bits(scope: Scope, context: Context, needs: Needs) -> tuple[str, ...]:
    """The networks that are read as bits, all in one join. The others take a join each."""
    names = tuple(name for name in needs.networks if isinstance(NETWORKS.get(name), MaskNetwork))
    # Edges that all weigh 1 or -1 can be bits too.
    if names and "direct" in needs.networks:
        graded = scope.engine.count(sql("evidence/links/graded_edges", edges=context.networks.edges))
        return names if graded else (*names, "direct")
    return names


class Planes:
    """The bits of one batch of users."""

    def __init__(self, scope: Scope, context: Context, users: Relation, names: tuple[str, ...]) -> None:
        self._scope, self._context, self._names = scope, context, names
        networks = context.networks
        positions = networks.positions if names else shape_of(networks.positions)
        user_count = scope.engine.count(EVERY_USER) if names else 0
        self.slots = scope.view("evidence/links/slots", positions=positions, users=users, user_count=user_count)
        self._hop_settings = {"digits": (networks.depth - 1).bit_length(), "settings": networks.settings}

    @cached_property
    def table(self) -> str:
        networks = self._context.networks
        return self._scope.table(
            "evidence/links/planes",
            masks=networks.masks,
            edges=networks.edges if "direct" in self._names else shape_of(networks.edges),
            slots=self.slots,
            networks=[NETWORKS[name] for name in self._names if name != "direct"],
            threshold=self._context.settings.threshold,
            **self._hop_settings,
        )

    def joined(self, pairs: Relation, join: str) -> Relation:
        """Adds each network's trust, distrust and hops to rows that have a slot, a source_bit and a rater_key."""
        inputs = {"pairs": pairs, "planes": self.table, "networks": [NETWORKS[name] for name in self._names]}
        return self._scope.view("evidence/links/from_planes", join=join, **inputs, **self._hop_settings)
