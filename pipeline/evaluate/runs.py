"""A run: what was asked for, what it rests on, and its record in the database."""

import json
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime

from ..core.errors import TrustrecError
from ..core.settings import EvidenceSettings, NetworkSettings, SegmentSettings, values
from ..core.terms import call
from ..core.version import VERSION
from ..data.dataset import Dataset
from ..data.splits import Fold, Split
from ..db.duck import duckdb_only
from ..db.scope import Scope
from ..db.templates import sql
from ..evidence.known import Known
from ..evidence.needs import Context
from ..networks.building import obtain_networks
from ..networks.network import Network
from .segments import Segments


@dataclass(frozen=True)
class RunSettings:
    split: Split
    seed: int  # it also picks a sample of users, under a split that is not random
    segments: Sequence[str]
    network: NetworkSettings
    evidence: EvidenceSettings
    segment: SegmentSettings
    keep: bool  # whether to store the predictions or lists themselves


class Run:
    """Starting one divides the data and gets the networks. Make it inside a stage, and `finish` it."""

    def __init__(self, scope: Scope, settings: RunSettings, labels: Sequence[str], networks: Sequence[Network]) -> None:
        self._started, self._started_at = time.perf_counter(), datetime.now(UTC).replace(tzinfo=None)
        self.scope, self.settings, self._labels = scope, settings, labels
        engine = scope.engine
        self.id, self.dataset = engine.highest("_store.runs", "run_id", 0) + 1, Dataset.read(engine)
        self.split = settings.split.divide(scope, self.dataset, needs_edges=bool(networks))
        self.segments = Segments(scope, settings.segments, self.split, settings.segment, settings.seed)
        bits = [{"run_id": self.id, "segment": s.name, "segment_bit": s.bit} for s in self.segments.scored]
        engine.append_records("_store.run_segments", bits)
        places = [{"run_id": self.id, "position": place, "method": name} for place, name in enumerate(labels, 1)]
        engine.append_records("_store.run_methods", places)
        started = time.perf_counter()
        self._networks = obtain_networks(scope, networks, settings.network, edges=self.split.edges, store_missing=True)
        self._network_seconds = time.perf_counter() - started

    def folds(self) -> Iterator[tuple[Fold, Scope, Context]]:
        for fold in self.split.folds:
            with Scope(self.scope.engine) as scope:
                yield (
                    fold,
                    scope,
                    Context(Known(scope, fold.known), self.dataset, self._networks, self.settings.evidence),
                )

    def finish(self, *, fallback: str | None = None, rounded: bool = False, top: int | None = None) -> int:
        engine, settings, split = self.scope.engine, self.settings, self.settings.split
        chosen = values(settings.network, settings.evidence, settings.segment)
        record = {
            **chosen,
            **asdict(self.dataset),
            "settings": json.dumps(chosen),
            "run_id": self.id,
            "started_at": self._started_at,
            "methods": ",".join(self._labels),
            "split": str(split),
            "seed": settings.seed if settings.segment.sample_users else split.seed,
            "undated_edges_known": split.undated_edges_known,
            "segment": ",".join(s.name for s in self.segments.scored) if settings.segments else None,
            "fallback": fallback,
            "rounded": rounded,
            "top": top,
            "test_fingerprint": self.split.test_fingerprint,
            "has_predictions": settings.keep and top is None,
            "version": VERSION,
            "network_seconds": self._network_seconds,
            "seconds": time.perf_counter() - self._started,
            "dropped": False,
        }
        engine.append_records("_store.runs", [record])
        return self.id


def drop_runs(scope: Scope, run_ids: Iterable[int]) -> None:
    engine = duckdb_only(scope.engine, "Dropping a run")
    stored = [run["run_id"] for run in engine.records("runs")]
    for run_id in run_ids:
        if run_id not in stored:
            raise TrustrecError(f"There is no run {run_id}. {call('runs')} lists them.")
        engine.execute(sql("evaluate/runs/drop", run_id=int(run_id)))
