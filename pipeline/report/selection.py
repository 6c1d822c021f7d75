"""Which of the stored runs the report speaks of."""

from collections.abc import Sequence

from ..core.errors import TrustrecError
from .stored_runs import SAME_DATA, SAME_SPLIT, StoredRun, find_run, propagating

MOST_SHOWN = 4
# What may differ between the runs of a sweep.
SWEPT = {"horizon", "started_at", "seconds", "network_seconds", "version"}


class Selection:
    """Chooses among the runs asked for, or else among those of the newest data."""

    def __init__(self, stored: list[StoredRun], run_ids: Sequence[int]) -> None:
        runs = _asked_for(stored, run_ids) if run_ids else _of_newest_data(stored)
        rated = [run for run in runs if run["top"] is None]
        distinct = [run for run in rated if not any(_supersedes(later, run) for later in rated)]
        newest = sorted(distinct, key=_is_sample)[:MOST_SHOWN]
        # The fullest first, since a comparison is made in the first run that allows it.
        self.ratings = sorted(newest, key=lambda r: (_is_sample(r), -len(r.segments), -len(r.methods)))
        self.sweep = _newest_sweep(rated)
        self.lists = min((run for run in runs if run not in rated), key=_is_sample, default=None)
        self.used = [run for run in reversed(runs) if run in (*self.ratings, *self.sweep, self.lists)]
        self.left_out = [run for run in reversed(runs) if run not in self.used]
        self.is_current = all(run["current_data"] for run in runs[:1])


def _asked_for(stored: list[StoredRun], run_ids: Sequence[int]) -> list[StoredRun]:
    asked = [find_run(stored, run_id) for run_id in run_ids]
    for run in asked:
        if what := asked[0].mismatches(run, SAME_DATA):
            raise TrustrecError(f"Runs {asked[0].id} and {run.id} differ in their {what}. Report on each by itself.")
    return [run for run in stored if run in asked]


def _of_newest_data(stored: list[StoredRun]) -> list[StoredRun]:
    current = [run for run in stored if run["current_data"]]
    return current or [run for run in stored if not run.mismatches(stored[0], SAME_DATA)]


def _is_sample(run: StoredRun) -> bool:
    return bool(run["sample_users"])


def _supersedes(later: StoredRun, run: StoredRun) -> bool:
    return (
        later.id > run.id
        and not later.mismatches(run, SAME_SPLIT)
        and set(later.methods) >= set(run.methods)
        and later.segments.keys() >= run.segments.keys()
        and later["has_predictions"] >= run["has_predictions"]
    )


def _newest_sweep(runs: list[StoredRun]) -> list[StoredRun]:
    """By rising horizon."""
    alike: dict[tuple[object, ...], dict[int, StoredRun]] = {}
    for run in runs:
        if propagating(run.methods):
            settings = tuple(value for name, value in run.settings.items() if name not in SWEPT)
            alike.setdefault(settings, {}).setdefault(run["horizon"], run)
    sweep = next((by_horizon for by_horizon in alike.values() if len(by_horizon) > 1), {})
    return [sweep[horizon] for horizon in sorted(sweep)]
