"""`compare`: finds the two methods among the stored runs, and says which does better."""

from itertools import product

from ..core import TrustrecError, call, note, option, unknown
from ..db import Engine, Table
from .answers import FEWEST_UNITS, Answer, answer, shared_segments
from .questions import Question
from .stored_runs import SAME_DATA, SAME_LISTS, SAME_SPLIT, StoredRun, find_run, stored_runs
from .tasks import TASKS

VERDICTS = {"helps": "A is better", "hurts": "B is better", "unclear": "no clear difference"}


def compare(engine: Engine, a: str, b: str, run_id: int | None = None, metric: str | None = None) -> Table:
    """One row per segment. `a` and `b` are `METHOD` or `RUN:METHOD`."""
    metrics = [name for task in TASKS.values() for name in task.metrics]
    if metric is not None and (metric := str(metric).strip().lower()) not in metrics:
        raise unknown("metric", metric, metrics)
    question = _choose(stored_runs(engine), str(a).strip(), str(b).strip(), run_id, metric)
    if not question.run["current_data"]:
        note("These runs belong to data that was loaded earlier.")
    if question.run["generated"]:
        note("The data is generated.")
    if question.run["sample_users"]:
        note(f"These runs are for {question.run.scored_users}.")
    for run in dict.fromkeys((question.run, question.baseline_run)):
        if run.control:
            note(f"Run {run.id} ran on altered edges: {run.control}.")
    for run, other in ((question.run, question.baseline_run), (question.baseline_run, question.run)):
        if own := [one for one in run.particulars if one not in other.particulars]:
            note(f"Only run {run.id} has: {', '.join(own)}.")
    with engine.stage():
        return Table.of([_record(one) for one in answer(engine, [question], [metric or question.metric])])


def _record(one: Answer) -> dict[str, object]:
    asked, found, of_ratings = one.question, one.found, one.question.run.task == "ratings"
    record = {"a": asked.method, "run_a": asked.run.id, "b": asked.baseline, "run_b": asked.baseline_run.id}
    record |= {"segment": one.segment, asked.run.task: found.cases} | ({"shared": found.shared} if of_ratings else {})
    record |= {"users": one.users}
    scores = {f"{one.metric}_a": found.score_a, f"{one.metric}_b": found.score_b}
    record |= (scores if found.shared else dict.fromkeys(scores)) | one.figures()
    if of_ratings:
        record |= {"only_a": found.only_a if found.cases else None, "only_b": found.only_b if found.cases else None}
    second_unit = "targets" if asked.run.task == "signs" else "items"
    lacking = second_unit if one.items is not None and found.differing >= FEWEST_UNITS else "users"
    words = {"same": "same errors" if of_ratings else "same scores", "untested": f"cannot tell: too few {lacking}"}
    return record | {"verdict": (VERDICTS | words)[one.verdict], second_unit: one.items}


def _choose(runs: list[StoredRun], a: str, b: str, run_id: int | None, metric: str | None) -> Question:
    """From the newest run that holds both methods, or else from the newest two that can be compared.

    Runs of ratings come before others.
    """
    if not runs:
        raise TrustrecError(f"There is no run to compare. Start with {call('predict')}.")
    pool = runs if run_id is None else [find_run(runs, run_id)]
    if ":" not in a + b:
        pool = [run for run in pool if run["current_data"]] or pool

    def rank(one: Question) -> tuple[bool, ...]:
        first, second = one.run, one.baseline_run
        hindrances = bool(_obstacle(first, second, metric)), first.task != "ratings"
        return *hindrances, first is not second

    choices = product(_sources(runs, pool, a), _sources(runs, pool, b))
    best = min((Question(method, baseline, run, other) for (method, run), (baseline, other) in choices), key=rank)
    if obstacle := _obstacle(best.run, best.baseline_run, metric):
        raise TrustrecError(obstacle)
    return best


def _sources(runs: list[StoredRun], pool: list[StoredRun], text: str) -> list[tuple[str, StoredRun]]:
    """The runs that a method may be taken from, with its label there, the best first."""
    number, colon, name = text.rpartition(":")
    if not number.isdecimal() if colon else name.isdecimal():
        raise TrustrecError(f"Cannot read '{text}'. Name a method, such as cf, or a run and a method, such as 3:cf.")
    if colon:
        pool = [find_run(runs, int(number))]
    sources = [(label, run) for run in pool if (label := run.label(name))]
    if not sources:
        place = f"method of run {pool[0].id}" if len(pool) == 1 else "method among the runs"
        raise unknown(place, name, dict.fromkeys(method for run in pool for method in run.methods))
    # A control is used only by its number, or where the method ran in no other way.
    return sorted([one for one in sources if not one[1].control] or sources, key=lambda source: source[0] != name)


def _obstacle(first: StoredRun, second: StoredRun, metric: str | None) -> str | None:
    both, metrics = f"Runs {first.id} and {second.id}", TASKS[first.task].metrics
    if first.task != second.task:
        return f"{both} scored {first.task} and {second.task}. Score both methods in the same way."
    if metric and metric not in metrics:
        return f"Run {first.id} scored {first.task}, which have no {metric}. Its metrics are {' and '.join(metrics)}."
    if what := first.mismatches(second, SAME_DATA | SAME_SPLIT | (SAME_LISTS if first["top"] else {})):
        return f"{both} differ in their {what}. Predict both methods on the same data, split and users."
    for run in (first, second):
        if not run.can_be_tested:
            return f"Run {run.id} kept no predictions to compare. Predict again without {option('predictions', False)}."
    if not shared_segments(first, second):
        return f"{both} scored different segments ({first['segment']} and {second['segment']}). Score the same in both."
    return None
