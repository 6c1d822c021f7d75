"""Keeps fits to all the loaded ratings between the calls of an open project."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from ..core.settings import EvidenceSettings, NetworkSettings
from ..data.dataset import STORED_RATINGS, Dataset
from ..db.engine import Engine
from ..db.scope import Scope, stage
from ..db.templates import Relation
from ..evidence.known import Known
from ..evidence.needs import Context
from ..networks.building import StoredNetworks, obtain_networks
from ..networks.network import Network, Networks
from .method import Fit, Method

MOST_KEPT = 4


class Serving:
    """One call that only reads the database, with all the loaded ratings as known."""

    def __init__(self, scope: Scope, context: Context, fits: dict[Hashable, tuple[Scope, Fit]]) -> None:
        self.scope, self._context, self._fits = scope, context, fits

    def context_for(self, networks: Iterable[Network], users: Relation) -> Context:
        """A network that is not stored is searched from these users alone."""
        found = obtain_networks(self.scope, networks, self._context.networks.settings, sources=users)
        return replace(self._context, networks=found)

    def fit(self, method: Method) -> Fit:
        key = (method, self._context.networks.settings, self._context.settings)
        self._fits[key] = (
            self._fits.pop(key) if key in self._fits else self._new_fit(method)
        )  # the last used comes last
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
    def serving(
        self, engine: Engine, version: int, network: NetworkSettings, evidence: EvidenceSettings
    ) -> Iterator[Serving]:
        """What was kept is worked out again once the data, the networks or the connection's `version` has changed."""
        dataset = Dataset.read(engine)
        state = (engine, version, dataset, StoredNetworks.read(engine))
        if state != self._state or self._known is None:
            if self._known and self._known.scope.engine is engine:
                for scope in (self._known.scope, *(owner for owner, _ in self._fits.values())):
                    scope.close()
            self._known, self._fits = Known(Scope(engine), STORED_RATINGS), {}
        self._state = None  # a stage that fails takes with it what it added here
        with stage(engine) as scope:
            yield Serving(scope, Context(self._known, dataset, Networks(network), evidence), self._fits)
            while len(self._fits) > MOST_KEPT:
                self._fits.pop(next(iter(self._fits)))[0].close()
        self._state = state
