"""Which of the stored runs the report speaks of."""

from collections.abc import Sequence

from ..core.errors import TrustrecError
from .stored_runs import SAME_DATA, SAME_SPLIT, Records, StoredRun, find_run

MOST_SHOWN = 4
# What the runs of a sweep have in common, and a control with the run that it checks.
SAME_WORK = SAME_SPLIT | {
    name: name for name in ("top", "segment", "fallback", "rounded", "has_predictions", "templates")
}


class Selection:
    """Chooses among the runs asked for, or else among those of the newest data."""

    def __init__(self, stored: list[StoredRun], run_ids: Sequence[int], verdicts: Records) -> None:
        runs = _asked_for(stored, run_ids) if run_ids else _of_newest_data(stored)
        self.is_current = all(run["current_data"] for run in runs[:1])
        by_id = {run.id: run for run in runs}
        verdicts = [row for row in verdicts if row["run_id"] in by_id]
        newest = {row["task"]: row["study"] for row in verdicts}
        self.verdicts = [row for row in verdicts if row["study"] == newest[row["task"]]]
        self.studied = {row["run_id"]: by_id[row["run_id"]] for row in self.verdicts}
        runs = [run for run in runs if run_ids or run.id not in _runs_behind(verdicts)]

        signs = [run for run in runs if run.task == "signs"]
        self.signs = [run for run in signs if not any(_repeats_signs(later, run) for later in signs)][:MOST_SHOWN]
        people = [run for run in runs if run.task == "people"]
        self.people = [run for run in people if not any(_supersedes(o, run) and o["top"] == run["top"] for o in people)]
        self.people = self.people[:MOST_SHOWN]
        real = [run for run in runs if not run.control and run not in signs + people]
        rated = [run for run in real if run.task == "ratings"]
        distinct = [run for run in rated if not any(_supersedes(later, run) for later in rated)]
        shown = sorted(distinct, key=_is_sample)[:MOST_SHOWN]
        # The fullest first, since a comparison is made in the first run that allows it.
        self.ratings = sorted(shown, key=lambda r: (_is_sample(r), -len(r.segments), -len(r.methods)))
        self.lists = min((run for run in real if run.task == "lists"), key=_is_sample, default=None)
        self.sweep, self.swept = _newest_sweep(real)
        self.controls = {run: other for run in runs if run.control for other in reversed(real) if _checks(run, other)}
        used = {*self.ratings, self.lists, *self.sweep, *self.controls, *self.controls.values(), *self.studied.values()}
        self.used = [run for run in reversed(by_id.values()) if run in used]
        self.left_out = sorted(
            by_id.keys() - {run.id for run in self.used + self.signs + self.people} - _runs_behind(self.verdicts)
        )


def _asked_for(stored: list[StoredRun], run_ids: Sequence[int]) -> list[StoredRun]:
    asked = [find_run(stored, run_id) for run_id in run_ids]
    for run in asked:
        if what := asked[0].mismatches(run, SAME_DATA):
            raise TrustrecError(f"Runs {asked[0].id} and {run.id} differ in their {what}. Report on each by itself.")
    return [run for run in stored if run in asked]


def _of_newest_data(stored: list[StoredRun]) -> list[StoredRun]:
    current = [run for run in stored if run["current_data"]]
    return current or [run for run in stored if not run.mismatches(stored[0], SAME_DATA)]


def _runs_behind(verdicts: Records) -> set[int]:
    return {int(run_id) for row in verdicts for run_id in row["runs"].split(",")}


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


def _repeats_signs(later: StoredRun, run: StoredRun) -> bool:
    return _supersedes(later, run) and (later["reverse"], later.tuning) == (run["reverse"], run.tuning)


def _checks(control: StoredRun, run: StoredRun) -> bool:
    shared = any("@" in method for method in control.methods if method in run.methods)
    return shared and run.can_be_tested and control.tuning == run.tuning and not control.mismatches(run, SAME_WORK)


def _newest_sweep(runs: list[StoredRun]) -> tuple[list[StoredRun], list[str]]:
    """Runs that differ only in the settings of their methods, by rising values, and the names of those settings."""
    for run in runs:
        alike = [one for one in reversed(runs) if one.methods == run.methods and not one.mismatches(run, SAME_WORK)]
        if swept := [name for name, value in run.tuning.items() if any(one.tuning.get(name) != value for one in alike)]:
            by_values = {tuple(one.tuning.get(name) for name in swept): one for one in alike}
            rising = sorted(by_values, key=lambda values: [(isinstance(one, str), one or 0) for one in values])
            return [by_values[values] for values in rising], swept
    return [], []
