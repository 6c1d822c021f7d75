"""What every network offers, and where the built ones lie."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field

from ..core import progress
from ..core.settings import NetworkSettings
from ..core.sql_files import Params
from ..data.dataset import STORED_EDGES
from ..db import Engine, Query, Relation, Scope, among, sql

# Recursive state does not spill well, so batches aim at this many rows of output.
BATCH_ROWS = 1_200_000
EVERY_USER = "_store.user_keys"


@dataclass(frozen=True)
class NetworkTables:
    """The tables that hold built networks: the stored ones, or scratch tables of the same shape."""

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
    built_with: tuple[str, ...] = ("horizon",)  # the settings that its rows rest on; others apply when they are read
    shares_search_of: str | None = None
    has_shortest_paths: bool = True  # whether a shortest path of trust, and a last edge, lie behind every weight
    work_per_row: int = 1  # about how many rows it works through for each that it gives
    # The path and the text of a user's own. Whatever is stored of it holds only as long as the text does.
    file: str = ""
    definition: str = ""
    params: Params = ()
    is_storable: bool = True  # only with the defaults of its parameters, which are part of the text

    runs_on_spark = True
    propagates = True  # False if it can be read without being built

    @property
    def search(self) -> str:
        """The network whose rows serve this one."""
        return self.shares_search_of or self.name

    @abstractmethod
    def build(self, scope: Scope, networks: NetworkTables, sources: Relation) -> None:
        """Adds its rows for the users in `sources` to the tables of `networks`."""

    @abstractmethod
    def inline(self, scope: Scope, networks: NetworkTables) -> NetworkTables:
        """Builds it for everybody without batches, so that the steps can be printed as one query."""

    @abstractmethod
    def layers(self, networks: NetworkTables, served: list[Network]) -> Query:
        """The rows of `_store.layers` for the networks that its search serves, once it is built."""

    @abstractmethod
    def reached(self, networks: NetworkTables, sources: Relation) -> Query:
        """One row per source and user that it reaches: source_key, target_key, hops, verdict, weight, expanded.

        The weight is NULL for a dropped user. Paths go on through those who are `expanded`.
        """

    def look_up(self, networks: NetworkTables, sources: Relation, pairs: Relation) -> Query:
        """One row per given pair that it reaches: source_key, target_key and weight."""
        return among(self.reached(networks, sources), pairs, "source_key", "target_key")

    def links(self, networks: NetworkTables, sources: Relation, threshold: float) -> Query:
        """One row per source and user in its network: user_key, rater_key, hops, weight, trust, distrust."""
        return sql("networks/links", reached=self.reached(networks, sources), threshold=threshold)

    def _in_batches(self, engine: Engine, table: str, sources: str, rows: Callable[[range], Query]) -> None:
        """Adds the rows of the sources to the table. Each batch of their blocks is sized by what the last one gave."""
        first, size, end = 0, 4, engine.highest(sources, "block", -1) + 1
        with progress(f"Propagating {self.name}", end) as advance:
            while size := min(size, end - first):
                added = engine.append(table, rows(range(first, first + size)))
                advance(size)
                first += size
                size = max(1, min(8 * size, size * BATCH_ROWS // max(added * self.work_per_row, 1)))
