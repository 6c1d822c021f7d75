"""Calls that take all the loaded ratings as known, and the cache that keeps their fits from one to the next."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from ..data.dataset import STORED_RATINGS, Dataset
from ..db.engine import Engine
from ..db.scope import Scope, stage
from ..db.templates import Relation
from ..evidence.known import Known
from ..evidence.needs import Context
from ..networks.building import StoredNetworks, obtain_networks, settings_in_force
from ..networks.network import Network, NetworkTables
from .method import Fit, Method
from .registry import Registry

MOST_KEPT = 4


@dataclass
class Serving:
    """One call that only reads the database."""

    scope: Scope
    registry: Registry
    _context: Context
    _fits: dict[Hashable, tuple[Scope, Fit]]  # the last used comes last
    has_used_cache: bool = False

    @property
    def dataset(self) -> Dataset:
        return self._context.dataset

    def context_for(self, networks: Iterable[Network], users: Relation) -> Context:
        """A network that is not stored is searched from these users alone."""
        self.has_used_cache = True
        found = obtain_networks(self.scope, networks, self._context.networks.settings, sources=users)
        return replace(self._context, networks=found)

    def fit(self, method: Method) -> Fit:
        self.has_used_cache = True
        key = (method, self._context.networks.settings, self._context.settings)
        self._fits[key] = self._fits.pop(key) if key in self._fits else self._new_fit(method)
        return self._fits[key][1]

    def _new_fit(self, method: Method) -> tuple[Scope, Fit]:
        owner, context = Scope(self.scope.engine), self._context
        if method.fit_reads_network:
            context = replace(context, networks=obtain_networks(self.scope, method.networks, context.networks.settings))
        return owner, method.fit(owner, context)


class Cache:
    def __init__(self) -> None:
        self._state: object = None
        self._known: Known | None = None
        self._fits: dict[Hashable, tuple[Scope, Fit]] = {}

    @contextmanager
    def serving(self, engine: Engine, writes: int, registry: Registry, settings: dict[str, Any]) -> Iterator[Serving]:
        """What was kept is worked out again once the data, the networks or the count of `writes` has changed."""
        dataset = Dataset.read(engine)
        dataset.require_ratings()
        network, evidence, _ = settings_in_force(engine, settings)
        state = (engine, writes, dataset, StoredNetworks.read(engine))
        if state != self._state or self._known is None:
            if self._known and self._known.scope.engine is engine:
                for scope in (self._known.scope, *(owner for owner, _ in self._fits.values())):
                    scope.close()
            self._state, self._known, self._fits = state, Known(Scope(engine), STORED_RATINGS), {}
        context, serving = Context(self._known, dataset, NetworkTables(network), evidence), None
        try:
            with stage(engine) as scope:
                serving = Serving(scope, registry, context, self._fits)
                yield serving
                while len(self._fits) > MOST_KEPT:
                    self._fits.pop(next(iter(self._fits)))[0].close()
        except BaseException:
            if serving and serving.has_used_cache:  # the rollback took away the tables that it added
                self._state = None
            raise
