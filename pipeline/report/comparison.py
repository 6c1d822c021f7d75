"""`compare`: finds the two methods among the stored runs, and says which has the lower error."""

from itertools import product

from ..core.console import note
from ..core.errors import TrustrecError, unknown
from ..core.terms import call, option
from ..db.engine import Engine, Table
from .answers import Answer, answer, shared_segments
from .questions import Question
from .stored_runs import SAME_DATA, SAME_SPLIT, StoredRun, find_run, stored_runs

VERDICTS = {
    "helps": "A is better",
    "hurts": "B is better",
    "unclear": "no clear difference",
    "same": "same errors",
    "untested": "cannot tell: too few users",
}


def compare(engine: Engine, a: str, b: str, run_id: int | None = None) -> Table:
    """One row per segment. `a` and `b` are `METHOD` or `RUN:METHOD`."""
    question = _choose(stored_runs(engine), str(a).strip(), str(b).strip(), run_id)
    if not question.run["current_data"]:
        note("These predictions belong to data that was loaded earlier.")
    if question.run["generated"]:
        note("The data is generated.")
    if question.run["sample_users"]:
        note(f"These predictions are for {question.run.scored_users}.")
    return Table.of([_record(one) for one in answer(engine, [question])])


def _record(one: Answer) -> dict[str, object]:
    asked = one.question
    sides = {"a": asked.method, "run_a": asked.run.id, "b": asked.baseline, "run_b": asked.baseline_run.id}
    counts = {"segment": one.segment, "ratings": one.cases, "shared": one.shared, "users": one.users}
    errors = {"mae_a": one.mean_a if one.shared else None, "mae_b": one.mean_b if one.shared else None}
    coverage = {"only_a": one.only_a if one.cases else None, "only_b": one.only_b if one.cases else None}
    return {**sides, **counts, **errors, **one.figures(), **coverage, "verdict": VERDICTS[one.verdict]}


def _choose(runs: list[StoredRun], a: str, b: str, run_id: int | None) -> Question:
    """From the newest run that holds both methods, or else from the newest two that can be compared."""
    if run_id is not None:
        pool = [_with_errors(find_run(runs, run_id))]
    elif runs:
        pool = [run for run in runs if run["top"] is None] or [_with_errors(runs[0])]
        if ":" not in a + b:
            pool = [run for run in pool if run["current_data"]] or pool
    else:
        raise TrustrecError(f"There is no run of predicted ratings to compare. Start with {call('predict')}.")
    choices = product(_sources(runs, pool, a), _sources(runs, pool, b))
    questions = [Question(method, baseline, run, other) for (method, run), (baseline, other) in choices]
    best = min(questions, key=lambda one: (bool(_obstacle(one.run, one.baseline_run)), one.run is not one.baseline_run))
    if obstacle := _obstacle(best.run, best.baseline_run):
        raise TrustrecError(obstacle)
    return best


def _sources(runs: list[StoredRun], pool: list[StoredRun], text: str) -> list[tuple[str, StoredRun]]:
    """The runs that a method may be taken from, with its label there, the best first."""
    number, colon, name = text.rpartition(":")
    if not number.isdecimal() if colon else name.isdecimal():
        raise TrustrecError(f"Cannot read '{text}'. Name a method, such as cf, or a run and a method, such as 3:cf.")
    if colon:
        pool = [_with_errors(find_run(runs, int(number)))]
    sources = [(label, run) for run in pool if (label := run.label(name))]
    if not sources:
        place = f"method of run {pool[0].id}" if len(pool) == 1 else "method among the runs"
        raise unknown(place, name, dict.fromkeys(method for run in pool for method in run.methods))
    return sorted(sources, key=lambda source: source[0] != name)


def _with_errors(run: StoredRun) -> StoredRun:
    if run["top"] is not None:
        raise TrustrecError(f"Run {run.id} measured lists, which have no MAE. {call('report')} compares them.")
    return run


def _obstacle(first: StoredRun, second: StoredRun) -> str | None:
    both = f"Runs {first.id} and {second.id}"
    if what := first.mismatches(second, SAME_DATA | SAME_SPLIT):
        return f"{both} differ in their {what}. Predict both methods on the same data, split and users."
    for run in (first, second):
        if not run["has_predictions"]:
            return f"Run {run.id} kept no predictions to compare. Predict again without {option('predictions', False)}."
    if not shared_segments(first, second):
        return f"{both} scored different segments ({first['segment']} and {second['segment']}). Score the same in both."
    return None
