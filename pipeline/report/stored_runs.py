"""Finished runs, as `compare` and the report read them."""

import json
from dataclasses import dataclass
from typing import Any

from ..core.errors import TrustrecError
from ..core.settings import EvidenceSettings, NetworkSettings, SegmentSettings, values
from ..core.terms import call
from ..db.engine import Engine

# Two runs hide the same ratings and know the same data if they agree on these.
SAME_DATA = {"ratings_fingerprint": "ratings", "edges_fingerprint": "edges"}
SAME_SPLIT = {"split": "split", "seed": "seed", "test_fingerprint": "test ratings", "sample_users": "sample"}
DEFAULTS = values(NetworkSettings(), EvidenceSettings(), SegmentSettings())


@dataclass(frozen=True, eq=False)
class StoredRun:
    settings: dict[str, Any]  # its row of `runs`
    segments: dict[str, int]  # each with its bit

    def __getitem__(self, setting: str) -> Any:
        return self.settings[setting]

    @property
    def id(self) -> int:
        return int(self["run_id"])

    @property
    def methods(self) -> list[str]:
        return str(self["methods"]).split(",")

    @property
    def widest_segment(self) -> str:
        """`all`, which has the lowest bit, or else the first that was asked for."""
        return min(self.segments, key=self.segments.__getitem__)

    def position(self, method: str) -> int:
        return self.methods.index(method) + 1

    def label(self, name: str) -> str | None:
        """The method as this run calls it: with a fallback, `cf` is `cf+item_mean`."""
        return next((label for label in (name, f"{name}+{self['fallback']}") if label in self.methods), None)

    def mismatches(self, other: "StoredRun", settings: dict[str, str]) -> list[str]:
        return [
            noun if name.endswith("fingerprint") else f"{noun} ({self[name]} and {other[name]})"
            for name, noun in settings.items()
            if self[name] != other[name]
        ]


def stored_runs(engine: Engine) -> list[StoredRun]:
    """Newest first."""
    segments: dict[int, dict[str, int]] = {}
    for row in sorted(engine.records("_store.run_segments"), key=lambda r: r["segment_bit"]):
        segments.setdefault(row["run_id"], {})[row["segment"]] = row["segment_bit"]
    runs = []
    for row in engine.records("runs"):
        # A run knows nothing of the settings that came after it, and ran as their defaults do.
        settings = DEFAULTS | row | json.loads(row["settings"] or "{}")
        del settings["settings"]
        runs.append(StoredRun(settings, segments[row["run_id"]]))
    return sorted(runs, key=lambda run: -run.id)


def find_run(runs: list[StoredRun], run_id: int) -> StoredRun:
    for run in runs:
        if run.id == run_id:
            return run
    raise TrustrecError(f"There is no run {run_id}. {call('runs')} lists them.")
