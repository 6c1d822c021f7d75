"""Calls that take all the loaded ratings as known, and the cache that keeps their fits from one to the next."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, cast

from ...core import call, note
from ...data.dataset import STORED_RATINGS, Dataset
from ...db import Engine, Relation, Scope, stage
from ...evidence.known import Known
from ...evidence.needs import Context
from ...networks.building import obtain_networks, settings_in_force
from ...networks.network import Network, NetworkTables
from ...networks.stored import StoredNetworks
from ..method import Feature, Fit, Learnt, Method
from ..registry import Registry, on_edges
from .stored import stored_fit

MOST_KEPT = 8


@dataclass
class Serving:
    """One call that only reads the database."""

    scope: Scope
    registry: Registry
    given_settings: dict[str, Any]
    _context: Context
    _kept: dict[Hashable, tuple[Scope, object]]  # the last used comes last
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
        """The stored fit if one can serve, else a new one."""
        return self.kept(method, lambda owner, context: self.fit_in(owner, context, method))

    def default_ranker(self) -> Method:
        """For a call about a few users, which should not wait for a fit."""
        learned, mixed = (self.registry.method(on_edges(base, self.dataset)) for base in ("learned", "mixed"))
        if self._learnt(learned, self._context):
            return learned
        note(f"No fit of {learned.name} is stored, so this uses {mixed.name}. {call('fit')} gives better lists.")
        return mixed

    def kept[Kept](self, name: Hashable, make: Callable[[Scope, Context], Kept]) -> Kept:
        """What `make` gives, kept with its tables for later calls with the same data and settings."""
        self.has_used_cache = True
        key = (name, self._context.networks.settings, self._context.settings)
        if key not in self._kept:
            self._kept[key] = (owner := Scope(self.scope.engine)), make(owner, self._context)
        self._kept[key] = self._kept.pop(key)
        return cast(Kept, self._kept[key][1])

    def _learnt(self, method: Method, context: Context) -> Learnt | None:
        return self.kept((method, "stored"), lambda owner, _: stored_fit(owner.engine, context, method))

    def fit_in(self, owner: Scope, context: Context, method: Method) -> Fit:
        """Like `fit`, for a caller that brings its own context and keeps the outcome."""
        if Feature.STORING in method.supports:
            if learnt := self._learnt(method, context):
                return method.restore(owner, context, learnt)
            note(f"Fitting {method.name} for now. {call('fit', methods=method.name)} stores a fit for later calls.")
        if method.fit_reads_network:
            context = replace(context, networks=obtain_networks(self.scope, method.networks, context.networks.settings))
        return method.fit(owner, context)


class Cache:
    def __init__(self) -> None:
        self._state: object = None
        self._known: Known | None = None
        self._kept: dict[Hashable, tuple[Scope, object]] = {}

    @contextmanager
    def serving(self, engine: Engine, writes: int, registry: Registry, settings: dict[str, Any]) -> Iterator[Serving]:
        """What was kept is worked out again once the data, the networks or the count of `writes` has changed."""
        dataset, stored = Dataset.read(engine), StoredNetworks.read(engine)
        network, evidence, _ = settings_in_force(engine, settings, stored)
        state = (engine, writes, dataset, stored)
        if state != self._state or self._known is None:
            if self._known and self._known.scope.engine is engine:
                for scope in (self._known.scope, *(owner for owner, _ in self._kept.values())):
                    scope.close()
            self._state, self._known, self._kept = state, Known(Scope(engine), STORED_RATINGS), {}
        context, serving = Context(self._known, dataset, NetworkTables(network), evidence), None
        try:
            with stage(engine) as scope:
                serving = Serving(scope, registry, settings, context, self._kept)
                yield serving
                while len(self._kept) > MOST_KEPT:
                    self._kept.pop(next(iter(self._kept)))[0].close()
        except BaseException:
            if serving and serving.has_used_cache:  # the rollback took away the tables that it added
                self._state = None
            raise
