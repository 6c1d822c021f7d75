"""A run: what it rests on, and its record in the database."""

import hashlib
import json
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime

from ..core.settings import EvidenceSettings, NetworkSettings, values
from ..core.version import VERSION
from ..data.dataset import Dataset
from ..data.splits import Fold, SplitData
from ..db import Engine, Relation, Scope
from ..db.memo import Memo
from ..evidence.known import Known
from ..evidence.needs import Context
from ..methods.line_up import LineUp
from ..networks.building import obtain_networks
from ..networks.controls import Control
from .segments import Segments

# The texts of the user's own SQL files behind a run, by kind and name.
type OwnTexts = Mapping[tuple[str, str], str | None]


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
    memo: Memo | None = None


@dataclass(frozen=True)
class Candidate:
    """One choice of settings in a sweep, and the methods with its parameters."""

    line_up: LineUp
    network: NetworkSettings
    evidence: EvidenceSettings
    varied: Mapping[str, object]  # its values of the settings and parameters that the sweep varies

    def for_split(self, scope: Scope, split: SplitData) -> Candidate:
        methods = [method.for_split(scope, split) for method in self.line_up.methods]
        return replace(self, line_up=replace(self.line_up, methods=methods))


class Folds:
    """Each fold, with a scope and all that the methods may know in it. Making this gets their networks."""

    def __init__(self, scope: Scope, setup: Setup, candidate: Candidate) -> None:
        self._scope, self._setup, self._evidence = scope, setup, candidate.evidence
        wanted = candidate.line_up.networks
        self._networks = obtain_networks(scope, wanted, candidate.network, edges=setup.edges, store_missing=True)

    def __iter__(self) -> Iterator[tuple[Fold, Scope, Context]]:
        dataset = self._setup.dataset
        if self._setup.control and not self._setup.control.keeps_distrust:
            dataset = replace(dataset, distrust_edges=0)
        for fold in self._setup.split.folds:
            with Scope(self._scope.engine) as scope:
                known = Known(scope, fold.known, memo=self._setup.memo)
                yield fold, scope, Context(known, dataset, self._networks, self._evidence)


class RunRecord:
    """A new run's id, and its rows in the tables that runs of every kind share."""

    def __init__(self, engine: Engine, labels: Sequence[str]) -> None:
        self._started, self._started_at = time.perf_counter(), datetime.now(UTC).replace(tzinfo=None)
        self._engine, self._labels = engine, labels
        self.id = engine.highest("_store.runs", "run_id", 0) + 1
        self._store("run_methods", [{"position": place, "method": name} for place, name in enumerate(labels, 1)])

    def store_run(
        self, dataset: Dataset, settings: Mapping[str, object], columns: Mapping[str, object], texts: OwnTexts
    ) -> int:
        templates = [
            {"kind": kind, "name": name, "digest": hashlib.sha256(text.encode()).hexdigest()[:8], "text": text}
            for (kind, name), text in texts.items()
            if text
        ]
        record = {
            **settings,
            **asdict(dataset),
            **columns,
            "settings": json.dumps(settings),
            "started_at": self._started_at,
            "methods": ",".join(self._labels),
            "templates": ",".join(f"{one['name']}:{one['digest']}" for one in templates) or None,
            "version": VERSION,
            "seconds": time.perf_counter() - self._started,
            "dropped": False,
        }
        self._store("runs", [record])
        if templates:
            self._store("run_templates", templates)
        return self.id

    def _store(self, table: str, records: Sequence[Mapping[str, object]]) -> None:
        self._engine.append_records(f"_store.{table}", [{**record, "run_id": self.id} for record in records])


class Run(RunRecord):
    """A run of ratings or of lists. Make one inside a stage, and `finish` it."""

    def __init__(self, scope: Scope, setup: Setup, candidate: Candidate) -> None:
        super().__init__(scope.engine, candidate.line_up.labels)
        self._setup, self._candidate = setup, candidate
        self.folds = Folds(scope, setup, candidate)
        self._network_seconds = time.perf_counter() - self._started
        bits = [
            {"segment": s.name, "segment_bit": s.bit, "of_items": "item_key" in s.keys} for s in setup.segments.scored
        ]
        self._store("run_segments", bits)

    def finish(self, top: int | None = None) -> int:
        setup, line_up = self._setup, self._candidate.line_up
        chosen = values(self._candidate.network, self._candidate.evidence, setup.segments.settings)
        params = {method.base: dict(method.params) for method in line_up.methods if method.params}
        params |= {f"@{network.name}": dict(network.params) for network in line_up.networks if network.params}
        record = {
            **setup.record,
            "fallback": None if line_up.fallback is None else line_up.labels[line_up.fallback],
            "rounded": line_up.rounded,
            "params": json.dumps(params) if params else None,
            "top": top,
            "has_predictions": setup.keep and top is None,
            "network_seconds": self._network_seconds,
        }
        return self.store_run(setup.dataset, chosen, record, self._own_texts())

    def _own_texts(self) -> OwnTexts:
        line_up = self._candidate.line_up
        texts = {("predictor", method.base): method.own_text for method in line_up.methods}
        texts |= {("network", network.name): network.definition for network in line_up.networks if network.file}
        texts |= {("segment", segment.name): segment.text for segment in self._setup.segments.scored}
        return texts
