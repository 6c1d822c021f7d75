"""A run: what was asked for, what it rests on, and its record in the database."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime

from .. import __version__
from ..core.errors import TrustrecError
from ..core.settings import EvidenceSettings, NetworkSettings, SegmentSettings
from ..data.dataset import Dataset
from ..data.splits import Split
from ..db.engine import Engine
from ..db.templates import sql
from ..evidence.scoring import Workspace
from ..networks.building import obtain_networks
from .segments import Segments


@dataclass(frozen=True)
class RunSettings:
    split: Split = field(default_factory=Split)
    segments: Sequence[str] = ()
    network: NetworkSettings = field(default_factory=NetworkSettings)
    evidence: EvidenceSettings = field(default_factory=EvidenceSettings)
    segment: SegmentSettings = field(default_factory=SegmentSettings)


class Run:
    """Starting one divides the data and gets the networks. Use it inside a stage, and `finish` it."""

    def __init__(self, engine: Engine, settings: RunSettings, networks: Sequence[str]) -> None:
        self._started, self._started_at = time.perf_counter(), datetime.now(UTC).replace(tzinfo=None)
        self.engine, self.settings = engine, settings
        self.id = engine.highest("_store.runs", "run_id", 0) + 1
        dataset = Dataset.read(engine)
        self.division = settings.split.divide(engine, dataset, needs_edges=bool(networks))
        self.segments = Segments(engine, settings.segments, self.division, settings.segment)
        engine.append_records(
            "_store.run_segments",
            [{"run_id": self.id, "segment": s.name, "segment_bit": s.bit} for s in self.segments.scored],
        )
        started = time.perf_counter()
        found = obtain_networks(engine, networks, settings.network, edges=self.division.edges, store_missing=True)
        self._network_seconds = time.perf_counter() - started
        self.workspace = Workspace(engine, dataset, found, settings.evidence)

    def finish(
        self,
        methods: Sequence[str],
        *,
        has_predictions: bool = False,
        fallback: str | None = None,
        rounded: bool = False,
        top: int | None = None,
    ) -> None:
        settings, dataset = self.settings, self.workspace.dataset
        self.engine.append_records(
            "_store.run_methods",
            [{"run_id": self.id, "position": place, "method": name} for place, name in enumerate(methods, 1)],
        )
        about_data = (
            "scale_min",
            "scale_max",
            "scale_step",
            "ratings_fingerprint",
            "edges_fingerprint",
            "generated",
        )
        record = {
            "run_id": self.id,
            "started_at": self._started_at,
            "methods": ",".join(methods),
            "split": str(settings.split),
            "seed": settings.split.seed,
            "undated_edges_known": settings.split.undated_edges_known,
            "segment": ",".join(s.name for s in self.segments.scored) if settings.segments else None,
            "fallback": fallback,
            "rounded": rounded,
            "top": top,
            **asdict(settings.network),
            **asdict(settings.evidence),
            **asdict(settings.segment),
            **{name: getattr(dataset, name) for name in about_data},
            "test_fingerprint": self.division.test_fingerprint,
            "has_predictions": has_predictions,
            "version": __version__,
            "network_seconds": self._network_seconds,
            "seconds": time.perf_counter() - self._started,
            "dropped": False,
        }
        self.engine.append_records("_store.runs", [record])


def drop_runs(engine: Engine, run_ids: Iterable[int]) -> None:
    duck = engine.duck("Dropping a run")
    stored = [run["run_id"] for run in engine.records(sql("evaluate/runs/listed"))]
    with engine.stage():
        for run_id in run_ids:
            if run_id not in stored:
                raise TrustrecError(f"There is no run {run_id}. `trustrec runs` lists them.")
            duck.execute(sql("evaluate/runs/drop", run_id=int(run_id)))
