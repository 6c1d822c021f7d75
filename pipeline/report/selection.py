"""Which of the stored runs the report speaks of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from ..core.errors import TrustrecError
from .stored_runs import SAME_DATA, SAME_SPLIT, StoredRun, find_run

MOST_SHOWN = 4
# What may differ between the runs of a sweep.
SWEPT = {"run_id", "horizon", "started_at", "seconds", "network_seconds", "version"}


@dataclass(frozen=True)
class Selection:
    runs: list[StoredRun]  # all on the same data, newest first
    ratings: list[StoredRun]  # those whose errors are shown, the fullest first
    sweep: list[StoredRun]  # by rising horizon
    lists: StoredRun | None

    @classmethod
    def of(cls, stored: list[StoredRun], run_ids: Sequence[int]) -> Self:
        runs = _asked_for(stored, run_ids) if run_ids else _of_newest_data(stored)
        rated = [run for run in runs if run["top"] is None]
        shown = [run for run in rated if not any(_supersedes(later, run) for later in rated)][:MOST_SHOWN]
        shown.sort(key=lambda run: (-len(run.segments), -len(run.methods)))
        return cls(runs, shown, _newest_sweep(rated), next((run for run in runs if run["top"] is not None), None))

    @property
    def used(self) -> list[StoredRun]:
        return [run for run in self.runs if run in (*self.ratings, *self.sweep, self.lists)]

    @property
    def is_current(self) -> bool:
        return not self.runs or bool(self.runs[0]["current_data"])


def network_of(method: str) -> str:
    """Empty for a method without one. A fallback's network is not the method's own."""
    return method.partition("+")[0].partition("@")[2]


def propagating(methods: list[str]) -> list[str]:
    return [method for method in methods if network_of(method) not in ("", "direct")]


def _asked_for(stored: list[StoredRun], run_ids: Sequence[int]) -> list[StoredRun]:
    asked = [find_run(stored, run_id) for run_id in run_ids]
    for run in asked:
        if mismatches := asked[0].mismatches(run, SAME_DATA):
            raise TrustrecError(
                f"Runs {asked[0].id} and {run.id} differ in their {' and '.join(mismatches)}. Report on each by itself."
            )
    return [run for run in stored if run in asked]


def _of_newest_data(stored: list[StoredRun]) -> list[StoredRun]:
    current = [run for run in stored if run["current_data"]]
    return current or [run for run in stored if not run.mismatches(stored[0], SAME_DATA)]


def _supersedes(later: StoredRun, run: StoredRun) -> bool:
    return (
        later.id > run.id
        and not later.mismatches(run, SAME_SPLIT)
        and set(later.methods) >= set(run.methods)
        and later.segments.keys() >= run.segments.keys()
        and later["has_predictions"] >= run["has_predictions"]
    )


def _newest_sweep(runs: list[StoredRun]) -> list[StoredRun]:
    alike: dict[tuple[object, ...], dict[int, StoredRun]] = {}
    for run in runs:
        if propagating(run.methods):
            settings = tuple(value for name, value in run.settings.items() if name not in SWEPT)
            alike.setdefault(settings, {}).setdefault(run["horizon"], run)
    sweep = next((by_horizon for by_horizon in alike.values() if len(by_horizon) > 1), {})
    return [sweep[horizon] for horizon in sorted(sweep)]
