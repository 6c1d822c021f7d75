"""Which of the stored runs the report speaks of."""

from collections.abc import Sequence

from ..core import TrustrecError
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
        # The page says what has not been run, so that must hold beyond the runs asked for.
        self.of_same_data = [run for run in stored if not run.mismatches(runs[0], SAME_DATA)]
        by_id = {run.id: run for run in runs}
        verdicts = [row for row in verdicts if row["run_id"] in by_id]
        newest = {row["task"]: row["study"] for row in verdicts}
        self.verdicts = [row for row in verdicts if row["study"] == newest[row["task"]]]
        self.studied = {row["run_id"]: by_id[row["run_id"]] for row in self.verdicts}
        runs = [run for run in runs if run_ids or run.id not in _runs_behind(verdicts)]

        def shown(task: str) -> list[StoredRun]:
            own = sorted((run for run in runs if run.task == task and not run.control), key=_is_sample)
            return own if run_ids else [run for run in own if not any(_supersedes(o, run) for o in own)][:MOST_SHOWN]

        self.signs, self.people = shown("signs"), shown("people")
        # The fullest first, since a comparison is made in the first run that allows it.
        self.ratings, self.lists = (
            sorted(shown(task), key=lambda run: (_is_sample(run), -len(run.segments), -len(run.methods)))
            for task in ("ratings", "lists")
        )
        real = [run for run in runs if run.task in ("ratings", "lists") and not run.control]
        self.sweep, self.swept = _newest_sweep([run for run in real if not run["validate"]])
        self.controls = {run: other for run in runs if run.control for other in reversed(real) if _checks(run, other)}
        used = {*self.ratings, *self.lists, *self.sweep, *self.controls}
        used |= {*self.controls.values(), *self.studied.values()}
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
    """Runs of ratings or lists that differ in their settings are left to the sweep, unless validation chose those."""
    is_swept = run.task in ("ratings", "lists") and not run["validate"]
    return (
        later.id > run.id
        and all(
            later.settings.get(name) == run.settings.get(name) for name in ("top", "reverse", "rounded", "validate")
        )
        and (is_swept or later.tuning == run.tuning)
        and set(later.versions) >= set(run.versions)
        and not later.mismatches(run, SAME_SPLIT)
        and set(later.methods) >= set(run.methods)
        and later.segments.keys() >= run.segments.keys()
        and later["has_predictions"] >= run["has_predictions"]
    )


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
