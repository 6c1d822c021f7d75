"""`compare`: finds the two methods among the stored runs, and says which has the lower error."""

from itertools import product
from typing import NamedTuple

from ..core.console import note
from ..core.errors import TrustrecError, unknown
from ..core.terms import call, option
from ..db.engine import Engine, Table
from .differences import LEVEL, Difference, error_differences, shared_segments
from .stored_runs import SAME_DATA, SAME_SPLIT, StoredRun, find_run, stored_runs


class Side(NamedTuple):
    run: StoredRun
    method: str


def compare(engine: Engine, a: str, b: str, run_id: int | None = None) -> Table:
    """One row per segment. `a` and `b` are `METHOD` or `RUN:METHOD`."""
    first, second = _choose(stored_runs(engine), str(a).strip(), str(b).strip(), run_id)
    if not first.run["current_data"]:
        note("These predictions belong to data that was loaded earlier.")
    if first.run["generated"]:
        note("The data is generated.")
    (differences,) = error_differences(engine, first.run, second.run, [(first.method, second.method)])
    sides = {"a": first.method, "run_a": first.run.id, "b": second.method, "run_b": second.run.id}
    records = [sides | _record(difference) for difference in differences]
    return Table(list(records[0]), [tuple(record.values()) for record in records])


def _record(difference: Difference) -> dict[str, object]:
    errors = {"mae_a": difference.mean_a, "mae_b": difference.mean_b, "difference": difference.value}
    coverage = {"only_a": difference.only_a, "only_b": difference.only_b}
    return {
        "segment": difference.segment,
        "ratings": difference.cases,
        "shared": difference.shared,
        "users": difference.users,
        **{name: float(value) if difference.shared else None for name, value in errors.items()},
        "low": difference.interval[0],
        "high": difference.interval[1],
        "p_value": difference.p_value,
        **{name: float(value) if difference.cases else None for name, value in coverage.items()},
        "verdict": _verdict(difference),
    }


def _verdict(difference: Difference) -> str:
    if difference.p_value is None:
        return "cannot tell: too few users"
    if difference.identical:
        return "same errors"
    if difference.p_value >= LEVEL:
        return "no clear difference"
    return "A is better" if difference.value < 0 else "B is better"


def _choose(runs: list[StoredRun], a: str, b: str, run_id: int | None) -> tuple[Side, Side]:
    """The newest run that holds both methods, or else the newest two that can be compared."""
    if run_id is not None:
        pool = [_with_errors(find_run(runs, run_id))]
    else:
        pool = [run for run in runs if run["top"] is None]
        if ":" not in a + b:
            pool = [run for run in pool if run["current_data"]] or pool
    if not pool:
        raise TrustrecError(f"There is no run of predicted ratings to compare. Start with {call('predict')}.")
    first, second = min(
        product(_sides(runs, pool, a), _sides(runs, pool, b)),
        key=lambda two: (bool(_obstacle(two[0].run, two[1].run)), two[0].run is not two[1].run),
    )
    if obstacle := _obstacle(first.run, second.run):
        raise TrustrecError(obstacle)
    return first, second


def _sides(runs: list[StoredRun], pool: list[StoredRun], text: str) -> list[Side]:
    """Where a method may be taken from, the best first."""
    number, colon, name = text.rpartition(":")
    if not number.isdecimal() if colon else name.isdecimal():
        raise TrustrecError(f"Cannot read '{text}'. Name a method, such as cf, or a run and a method, such as 3:cf.")
    if colon:
        pool = [_with_errors(find_run(runs, int(number)))]
    sides = [Side(run, label) for run in pool if (label := run.label(name))]
    if not sides:
        place = f"method of run {pool[0].id}" if len(pool) == 1 else "method among the runs"
        raise unknown(place, name, dict.fromkeys(method for run in pool for method in run.methods))
    return sorted(sides, key=lambda side: side.method != name)


def _with_errors(run: StoredRun) -> StoredRun:
    if run["top"] is not None:
        raise TrustrecError(f"Run {run.id} measured lists, which have no MAE. {call('report')} compares them.")
    return run


def _obstacle(first: StoredRun, second: StoredRun) -> str | None:
    both = f"Runs {first.id} and {second.id}"
    if mismatches := first.mismatches(second, SAME_DATA | SAME_SPLIT):
        return f"{both} differ in their {' and '.join(mismatches)}. Predict both methods on the same data and split."
    for run in (first, second):
        if not run["has_predictions"]:
            return f"Run {run.id} kept no predictions to compare. Predict again without {option('predictions', False)}."
    if not shared_segments(first, second):
        return f"{both} scored different segments ({first['segment']} and {second['segment']}). Score the same in both."
    return None
