"""A run: what it rests on, and its record in the database."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime

from ..core.settings import EvidenceSettings, NetworkSettings, values
from ..core.version import VERSION
from ..data.dataset import Dataset
from ..data.splits import Fold, SplitData
from ..db.scope import Scope
from ..db.templates import Relation
from ..evidence.known import Known
from ..evidence.needs import Context
from ..methods.method import Method
from ..networks.building import obtain_networks
from ..networks.controls import Control
from .segments import Segments


@dataclass(frozen=True, kw_only=True)
class Setup:
    """What the runs of one call share."""

    dataset: Dataset
    split: SplitData
    segments: Segments
    control: Control | None
    edges: Relation  # the split's, as the control alters them
    keep: bool  # whether to store the predictions or lists themselves
    record: Mapping[str, object]  # the columns of `runs` that describe all this


@dataclass(frozen=True)
class RunSettings:
    """What may differ between the runs of one call."""

    network: NetworkSettings
    evidence: EvidenceSettings


class Folds:
    """Each fold, with a scope and all that the methods may know in it. Making this gets their networks."""

    def __init__(self, scope: Scope, setup: Setup, settings: RunSettings, methods: Sequence[Method]) -> None:
        self._scope, self._setup, self._settings = scope, setup, settings
        wanted = [network for method in methods for network in method.networks]
        self._networks = obtain_networks(scope, wanted, settings.network, edges=setup.edges, store_missing=True)

    def __iter__(self) -> Iterator[tuple[Fold, Scope, Context]]:
        dataset = self._setup.dataset
        if self._setup.control and not self._setup.control.keeps_distrust:
            dataset = replace(dataset, distrust_edges=0)
        for fold in self._setup.split.folds:
            with Scope(self._scope.engine) as scope:
                yield fold, scope, Context(Known(scope, fold.known), dataset, self._networks, self._settings.evidence)


class Run:
    """Make one inside a stage, and `finish` it."""

    def __init__(
        self, scope: Scope, setup: Setup, settings: RunSettings, methods: Sequence[Method], labels: Sequence[str]
    ) -> None:
        self._started, self._started_at = time.perf_counter(), datetime.now(UTC).replace(tzinfo=None)
        self._engine, self._setup, self._settings, self._labels = scope.engine, setup, settings, labels
        self.folds = Folds(scope, setup, settings, methods)
        self._network_seconds = time.perf_counter() - self._started
        self.id = scope.engine.highest("_store.runs", "run_id", 0) + 1
        bits = [
            {"segment": s.name, "segment_bit": s.bit, "of_items": "item_key" in s.keys} for s in setup.segments.scored
        ]
        self._store("run_segments", bits)
        self._store("run_methods", [{"position": place, "method": name} for place, name in enumerate(labels, 1)])

    def finish(self, *, fallback: str | None = None, rounded: bool = False, top: int | None = None) -> int:
        setup = self._setup
        chosen = values(self._settings.network, self._settings.evidence, setup.segments.settings)
        record = {
            **chosen,
            **asdict(setup.dataset),
            **setup.record,
            "settings": json.dumps(chosen),
            "started_at": self._started_at,
            "methods": ",".join(self._labels),
            "fallback": fallback,
            "rounded": rounded,
            "top": top,
            "has_predictions": setup.keep and top is None,
            "version": VERSION,
            "network_seconds": self._network_seconds,
            "seconds": time.perf_counter() - self._started,
            "dropped": False,
        }
        self._store("runs", [record])
        return self.id

    def _store(self, table: str, records: Sequence[Mapping[str, object]]) -> None:
        self._engine.append_records(f"_store.{table}", [{**record, "run_id": self.id} for record in records])
