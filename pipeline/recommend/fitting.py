"""The `fit` stage: stores what serving needs."""

from collections.abc import Sequence
from typing import Any

from ..core.settings import EvidenceSettings, NetworkSettings, sort_settings
from ..data.dataset import STORED_RATINGS, Dataset
from ..db import Scope
from ..evidence.known import Known
from ..evidence.needs import Context
from ..methods.fits.stored import store_fit
from ..methods.method import Feature
from ..methods.people import PEOPLE
from ..methods.registry import Registry, on_edges
from ..networks.building import obtain_networks, settings_in_force
from .people import store_people


def fit_methods(scope: Scope, registry: Registry, names: Sequence[str], settings: dict[str, Any]) -> None:
    sort_settings(settings, NetworkSettings, EvidenceSettings)  # refuses those of segments
    network, evidence, _ = settings_in_force(scope.engine, settings)
    dataset = Dataset.read(scope.engine)
    names = names or _needed(scope, dataset)
    if of_items := [name for name in names if name != PEOPLE.name]:
        dataset.require_ratings()
    methods = [registry.usable(name, dataset, Feature.STORING) for name in of_items]
    if PEOPLE.name in names:
        with Scope(scope.engine) as work:
            store_people(work, dataset)
    for method in methods:
        with Scope(scope.engine) as work:
            networks = obtain_networks(work, method.networks, network, store_missing=True)
            context = Context(Known(work, STORED_RATINGS), dataset, networks, evidence)
            store_fit(work, context, method, method.fit(work, context))


def _needed(scope: Scope, dataset: Dataset) -> list[str]:
    """The default ranker, and `people` where it was stored before or there is nothing else to serve."""
    serves_people = not dataset.ratings or any(fit["method"] == PEOPLE.name for fit in scope.engine.records("fits"))
    of_people = [PEOPLE.name] if dataset.edges and serves_people else []
    return of_people + ([on_edges("learned", dataset)] if dataset.ratings or not of_people else [])
