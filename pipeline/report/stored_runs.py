"""Finished runs, as `compare` and the report read them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..core.settings import EvidenceSettings, NetworkSettings, SegmentSettings, values
from ..db import Engine, sql
from ..evaluate.stored import look_up

type Records = Sequence[dict[str, Any]]
# Two runs hide the same ratings and know the same data if they agree on these.
SAME_DATA = {"ratings_fingerprint": "ratings", "edges_fingerprint": "edges"}
SAME_SPLIT = {"split": "split", "seed": "seed", "test_fingerprint": "test ratings", "sample_users": "scored users"}
# Lists are scored within each segment, so its members must agree too.
SAME_LISTS = {"top": "length of lists"} | {name: name for name in values(SegmentSettings())}
# A run knows nothing of the settings that came after it, and ran as their defaults do.
DEFAULTS = values(NetworkSettings(), EvidenceSettings(), SegmentSettings())


@dataclass(frozen=True, eq=False)
class StoredRun:
    id: int
    methods: list[str]
    segments: dict[str, int]  # each with its bit, the lowest first
    settings: dict[str, Any]  # its row of `runs`
    item_segments: set[str]
    twins: dict[str, str]  # the segments that repeat an earlier one, with its name

    def __getitem__(self, setting: str) -> Any:
        return self.settings[setting]

    @property
    def task(self) -> str:
        """Its name in tasks.py."""
        return str(self["task"])

    @property
    def control(self) -> str | None:
        """With the number of its shuffle."""
        return f"{self['control']} {self['shuffle'] or ''}".strip() if self["control"] else None

    @property
    def tuning(self) -> dict[str, Any]:
        """The settings that its methods rest on, with the parameters of the user's own files."""
        params: dict[str, Any] = {}
        for own in json.loads(self["params"] or "{}").values():
            for name, value in own.items():  # two files may give one name different defaults
                params[name] = value if params.get(name, value) == value else f"{params[name]} and {value}"
        return params | {name: self[name] for name in values(NetworkSettings(), EvidenceSettings())}

    @property
    def versions(self) -> list[str]:
        """Each of the user's own files, with the digest of its text."""
        return [one.replace(":", " version ") for one in (self["templates"] or "").split(",") if one]

    @property
    def particulars(self) -> list[str]:
        """What sets it apart from a run of the same methods and split with no other option."""
        propagates = any(network_of(part) not in ("", "direct") for one in self.methods for part in one.split("+"))
        usual = DEFAULTS | ({"horizon": None} if propagates else {"horizon": self["horizon"]})
        settings = [f"{name} {value}" for name, value in self.tuning.items() if value not in (None, usual.get(name))]
        options = {f"seed {self['seed']}": self["seed"], "rounded": self["rounded"], "validated": self["validate"]}
        return [*settings, *(words for words, is_given in options.items() if is_given), *self.versions]

    @property
    def can_be_tested(self) -> bool:
        return self.task != "ratings" or self["has_predictions"]

    @property
    def widest_segment(self) -> str:
        """`all`, which has the lowest bit, or else the first that was asked for."""
        return next(iter(self.segments))

    @property
    def scored_users(self) -> str:
        if not (size := self["sample_users"]):
            return "all users"
        return f"a sample of {100 * size:g}% of the users" if size < 1 else f"a sample of up to {size:,.0f} users"

    @property
    def protocol(self) -> str:
        kind, _, value = self["split"].partition(":")
        names = {"loo": "leave-one-out", "kfold": f"{value} folds", "time": f"from {value} on", "test": "a test file"}
        names["last"] = f"each user's newest {value}"
        split = f"{100 * float(value):g}% held out" if kind == "holdout" else names[kind]
        return f"{split}, {self.scored_users}" if self["sample_users"] else split

    def label(self, name: str) -> str | None:
        """The method as this run calls it: with a fallback, `cf` is `cf+item_mean`."""
        return next((label for label in (name, f"{name}+{self['fallback']}") if label in self.methods), None)

    def mismatches(self, other: StoredRun, settings: dict[str, str]) -> str:
        """In words, and empty if the runs agree."""
        differing = []
        for name, noun in settings.items():
            if self[name] != other[name]:
                mine, theirs = (run.scored_users if name == "sample_users" else run[name] for run in (self, other))
                differing.append(noun if name.endswith("fingerprint") else f"{noun} ({mine} and {theirs})")
        return " and ".join(differing)


def stored_runs(engine: Engine) -> list[StoredRun]:
    """Newest first."""
    segments, runs = engine.records(sql("report/segments")), []
    for row in engine.records("runs"):
        run_id, more = row.pop("run_id"), json.loads(row.pop("settings") or "{}")
        own = {one["segment"]: one for one in segments if one["run_id"] == run_id}
        bits = {name: one["segment_bit"] for name, one in own.items()}
        of_items = {name for name, one in own.items() if one["of_items"]}
        twins = {name: one["same_as"] for name, one in own.items() if one["same_as"] != name}
        runs.append(StoredRun(run_id, row["methods"].split(","), bits, DEFAULTS | row | more, of_items, twins))
    return sorted(runs, key=lambda run: -run.id)


def find_run(runs: list[StoredRun], run_id: int) -> StoredRun:
    return look_up({run.id: run for run in runs}, run_id)


def base_of(method: str) -> str:
    """The method without its network and its fallback."""
    return method.partition("+")[0].partition("@")[0]


def network_of(method: str) -> str:
    """Empty for a method without one. A fallback's network is not the method's own."""
    return method.partition("+")[0].partition("@")[2]
