"""Explaining a prediction or a path."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..core.errors import TrustrecError
from ..core.settings import NetworkSettings
from ..data.dataset import Dataset
from ..db.engine import Engine, Table
from ..db.templates import sql
from ..evidence.scoring import Workspace
from ..networks.building import Networks, check_network, obtain_networks
from .base import Base, Rows


class Explaining(Base[Rows]):
    _totals_kept_for: tuple[Engine, Dataset] | None = None

    def explain(
        self,
        user: str | int,
        item: str | int | None = None,
        *,
        method: str | None = None,
        target: str | int | None = None,
        network: str | None = None,
        **settings: Any,
    ) -> Rows:
        """With an `item`: one row per part of the prediction, whose `contribution`s add up to it.

        With a `target` user: a shortest path, and one row for each user who caused a conflict.
        The settings are those of `predict`, such as `horizon` and `threshold`.
        """
        with self._open() as engine:
            if item is not None and target is None:
                if network:
                    raise TrustrecError(f"--network is for --target. Write it in the method, as trust_cf@{network}.")
                return self._table(self._explain_prediction(engine, user, item, method, settings))
            if target is not None and item is None:
                if method:
                    raise TrustrecError("--method is for an item. With --target, choose a --network.")
                return self._table(self._explain_path(engine, user, target, network, settings))
        raise TrustrecError("Say what to explain: an item, or --target and another user. Give only one.")

    @contextmanager
    def _open(self, *, write: bool = False, create: bool = False) -> Iterator[Engine]:
        if write:
            self._totals_kept_for = None
        with super()._open(write=write, create=create) as engine:
            yield engine

    def _explain_prediction(
        self, engine: Engine, user: str | int, item: str | int, name: str | None, settings: dict[str, Any]
    ) -> Table:
        from ..data.ids import find_item, find_user
        from ..explain.prediction import explain_prediction, keep_totals

        dataset = Dataset.read(engine.duck("explain"))
        dataset.require_ratings()
        default = f"trust_cf@{_default_network(dataset)}" if dataset.edges else "cf"
        method = self._catalogue.with_template(name or default, dataset, "has no raters to list")
        network, evidence, _ = self._settings(engine, settings)
        user_key, item_key = find_user(engine, user), find_item(engine, item)
        if self._totals_kept_for != (engine, dataset):  # another object on the same file may have loaded
            keep_totals(Workspace(engine, dataset, Networks(), evidence))
            self._totals_kept_for = (engine, dataset)
        with engine.stage():
            workspace = Workspace(engine, dataset, _networks_of(engine, user_key, method.network, network), evidence)
            return explain_prediction(workspace, method, user_key, item_key)

    def _explain_path(
        self, engine: Engine, user: str | int, target: str | int, network: str | None, settings: dict[str, Any]
    ) -> Table:
        from ..data.ids import find_user
        from ..explain.path import explain_path

        dataset = Dataset.read(engine.duck("explain"))
        dataset.require_edges("--target")
        network = network or _default_network(dataset)
        check_network(network)
        user_key, target_key = find_user(engine, user), find_user(engine, target)
        if user_key == target_key:
            raise TrustrecError("Users never reach themselves. Give another user as --target.")
        with engine.stage():
            networks = _networks_of(engine, user_key, network, self._settings(engine, settings)[0])
            return explain_path(engine, networks, network, user_key, target_key, (str(user), str(target)))


def _default_network(dataset: Dataset) -> str:
    return "signed" if dataset.distrust_edges else "trust"


def _networks_of(engine: Engine, user: int, network: str | None, settings: NetworkSettings) -> Networks:
    """The stored network if it fits, else one built for this user alone."""
    engine.define("explained_source", sql("explain/source", user=user), lazy=True)
    return obtain_networks(engine, [network] if network else [], settings, sources="explained_source")
