"""Picks the lister for a method, and keeps listers between the calls of an open database."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from ..data.splits import STORED_RATINGS
from ..evidence.scoring import Workspace
from ..networks.building import obtain_networks, stored_networks
from .by_predictions import ByPredictions
from .by_votes import ByVotes
from .catalogue import Method
from .lister import Lister
from .models import MODELS
from .ranking import RANKERS

MOST_KEPT = 4


def make_lister(workspace: Workspace, method: Method, known: str) -> Lister:
    return (ByVotes if method.base in RANKERS else ByPredictions)(workspace, method, known)


class Listers:
    """The listers over all the loaded ratings that were used last. They belong to one connection and its content."""

    def __init__(self) -> None:
        self._owner: object = None
        self._kept: dict[Hashable, Lister] = {}

    def get(self, workspace: Workspace, methods: Sequence[Method]) -> list[Lister]:
        """Call it outside a stage, whose end would drop the listers' tables."""
        if (owner := (workspace.engine, workspace.dataset, stored_networks(workspace.engine))) != self._owner:
            self._owner = owner
            while self._kept:
                _, stale = self._kept.popitem()
                if stale.engine is workspace.engine:
                    stale.close()
        keys = [(method, workspace.networks.settings, workspace.settings) for method in methods]
        for key, method in zip(keys, methods, strict=True):
            self._kept[key] = self._kept.pop(key) if key in self._kept else _make(workspace, method)
        while len(self._kept) > max(MOST_KEPT, len(keys)):
            self._kept.pop(next(iter(self._kept))).close()
        return [self._kept[key] for key in keys]

    def expire(self) -> None:
        self._owner = None


def _make(workspace: Workspace, method: Method) -> Lister:
    """Only a fit reads everybody's network."""
    engine = workspace.engine
    names = [method.network] if method.network and method.base in MODELS else []
    networks = obtain_networks(engine, names, workspace.networks.settings)
    try:
        return make_lister(replace(workspace, networks=networks), method, STORED_RATINGS)
    finally:
        engine.drop(networks.positions, networks.masks, networks.graded, "edges_by_target")
