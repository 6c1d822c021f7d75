"""What every network offers, and where the built ones lie."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import ClassVar

from ..core.console import progress
from ..core.settings import NetworkSettings
from ..data.dataset import STORED_EDGES
from ..db.scope import Scope
from ..db.templates import Query, Relation, sql

# Recursive state does not spill well, so batches aim at this many rows of output.
BATCH_ROWS = 700_000
EVERY_USER = "_store.user_keys"


@dataclass(frozen=True)
class Networks:
    """Where built networks lie: in the stored tables, or in scratch tables of the same shape."""

    settings: NetworkSettings = field(default_factory=NetworkSettings)
    edges: Relation = STORED_EDGES
    positions: str = "_store.positions"
    masks: str = "_store.masks"
    graded: str = "_store.graded"
    depth: int = 1  # the most hops in any of them


@dataclass(frozen=True)
class Network(ABC):
    """A way to get from the stated edges to a weight for each source and target."""

    name: str
    paths: str  # a sentence on the paths that it follows, for a user who finds none
    has_distrust: bool = False
    # The settings that its rows rest on. Any others apply when the rows are read.
    built_with: tuple[str, ...] = ("horizon",)

    runs_on_spark: ClassVar[bool] = True
    propagates: ClassVar[bool] = True  # False if it can be read without being built

    @property
    def search(self) -> str:
        """The network whose rows serve this one."""
        return self.name

    @abstractmethod
    def build(self, scope: Scope, networks: Networks, sources: Relation) -> None:
        """Adds its rows for the users in `sources` to the tables of `networks`."""

    @abstractmethod
    def inline(self, scope: Scope, networks: Networks) -> Networks:
        """Builds it for everybody without batches, so that the steps can be printed as one query."""

    @abstractmethod
    def layers(self, networks: Networks) -> Query:
        """Its rows of `_store.layers`, once it is built."""

    @abstractmethod
    def reached(self, networks: Networks, sources: Relation) -> Query:
        """One row per source and user that it reaches: source_key, target_key, hops, verdict, weight, expanded.

        The weight is NULL for a dropped user. Paths go on through those who are `expanded`.
        """

    def links(self, networks: Networks, sources: Relation, threshold: float) -> Query:
        """One row per source and user in its network: user_key, rater_key, hops, weight, trust, distrust."""
        return sql("networks/links", reached=self.reached(networks, sources), threshold=threshold)


def in_batches(description: str, end: int, run: Callable[[int, int], int]) -> None:
    """Covers the numbers below `end`, sizing each range by the rows that the one before gave."""
    first, size = 0, 4
    with progress(description, end) as advance:
        while first < end:
            size = min(size, end - first)
            rows = run(first, first + size - 1)
            advance(size)
            first += size
            size = max(1, min(4 * size, 1024, size * BATCH_ROWS // max(rows, 1)))
