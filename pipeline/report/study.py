"""`study`: runs the strongest methods with, without and on shuffled edges, and stores the verdicts."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..core import File, TrustrecError, note, option, progress, refuse_options, unknown
from ..core.console import no_repeated_notes
from ..data.dataset import Dataset
from ..data.exporting.protection import Protection
from ..data.splits import Split
from ..db import Engine, Scope, Table, sql, stage
from ..db.memo import Memo
from ..evaluate.predict import LIST_LENGTH, Experiment
from ..methods.listing import check_length
from ..methods.registry import Registry
from ..networks.building import settings_in_force
from ..networks.controls import Control
from .answers import Answer, answer
from .page import report_path, write_report
from .questions import Question
from .stored_runs import StoredRun, base_of, find_run, stored_runs
from .verdicts import UNEXPLAINED, Case, judge

# By task: the method on the network, and the metrics. The first decides, and the second may contradict it.
METHODS = {"ratings": ("blend@signed", ("rmse", "mae")), "lists": ("learned@direct", ("ndcg",))}
SHUFFLES = {"trust": "rewired", "distrust": "rewired-distrust"}
SHUFFLE_COUNT = 3
# By the most ratings that each suits. Small data needs every rating scored, and large data a bound on the work.
SPLITS = {100_000: "kfold:3", 5_000_000: "holdout:0.2", float("inf"): "holdout:0.05"}


def study(engine: Engine, registry: Registry, asked: Experiment, task: str | None, output: File) -> Table:
    """`asked` holds what the runs share. They are stored with their verdicts, or not at all."""
    Protection(engine, [asked.split and asked.split.test]).checked(report_path(output))
    with stage(engine) as scope, no_repeated_notes():
        study_id = _store_verdicts(scope, registry, asked, task)
    write_report(engine, output)
    return engine.table(sql("report/verdicts", study_id=study_id))


def _store_verdicts(scope: Scope, registry: Registry, asked: Experiment, task: str | None) -> int:
    engine, dataset = scope.engine, Dataset.read(scope.engine)
    dataset.require_ratings()
    dataset.require_edges("A study")
    settings_in_force(engine, dict(asked.settings))  # refuses a sweep
    tasks = _tasks(dataset, asked, task)
    split = asked.split or Split.parse(next(SPLITS[most] for most in SPLITS if dataset.ratings <= most), asked.seed)
    if split.kind == "loo":
        raise TrustrecError(f"A study fits models, so it needs a held-out split, such as {option('split', 'kfold:5')}.")
    note(f"Studying {' and '.join(tasks)} on the split {split}.")
    runner = Runner(scope, registry, replace(asked, split=split, memo=Memo(scope)))

    both = bool(dataset.trust_edges and dataset.distrust_edges)
    with progress("With and without the network", len(tasks) * (2 + both)) as advance:
        cases = [case for task in tasks for case in runner.gains(task, dataset, advance)]
    judge(cases)
    unexplained = dict.fromkeys((case.task, case.question) for case in cases if case.verdict == UNEXPLAINED)
    with progress("On shuffled edges", len(unexplained) * SHUFFLE_COUNT) as advance:
        for which in unexplained:
            runner.add_leads([case for case in cases if (case.task, case.question) == which], advance)
    judge(cases)

    first = cases[0].gain.question.baseline_run.id
    rows = [row for case in cases for row in case.records()]
    engine.append_records("_store.verdicts", [row | {"study": first, "position": n} for n, row in enumerate(rows)])
    return first


def _tasks(dataset: Dataset, asked: Experiment, task: str | None) -> list[str]:
    """Refuses what would otherwise fail only after minutes of work."""
    if task is not None and task not in METHODS:
        raise unknown("task", task, METHODS)
    if task == "ratings":
        refuse_options(f"{option('task', task)} makes no lists", top=asked.top)
        if dataset.events:
            raise TrustrecError(f"The data holds events, so only lists can be scored. Leave {option('task')} out.")
    check_length("top", LIST_LENGTH if asked.top is None else asked.top)
    return [task] if task else ["lists"] if dataset.events else list(METHODS)


class Runner:
    """Makes the runs of one study, all on the same split."""

    def __init__(self, scope: Scope, registry: Registry, asked: Experiment) -> None:
        self._scope, self._registry, self._asked = scope, registry, asked

    def gains(self, task: str, dataset: Dataset, advance: Callable[[float], None]) -> list[Case]:
        """Where only one kind of edge is loaded, leaving it out is the method with no network."""
        method = METHODS[task][0]
        plain = base_of(method)
        real = self._run(task, [plain, method])
        advance(2)
        if not (dataset.trust_edges and dataset.distrust_edges):
            asked = {"trust" if dataset.trust_edges else "distrust": Question(method, plain, real, real)}
        else:
            trusting = self._run(task, [method], Control.parse("trust-only"))
            advance(1)
            asked = {
                "trust": Question(method, plain, trusting, real),
                "distrust": Question(method, method, real, trusting),
            }
        return [Case(task, name, one) for name, question in asked.items() for one in self._answers(question)]

    def add_leads(self, cases: Sequence[Case], advance: Callable[[float], None]) -> None:
        """The cases are the segments of one task and question."""
        task, name, asked = cases[0].task, cases[0].question, cases[0].gain.question
        runs = []
        try:
            for number in range(1, SHUFFLE_COUNT + 1):
                runs.append(self._run(task, [asked.method], Control.parse(SHUFFLES[name], number)))
                advance(1)
        except TrustrecError as error:  # all else in these runs has worked before
            note(f"{str(error).partition('. ')[0]}. So the cause of the gain in {task} stays unclear.")
            return
        leads = [self._answers(Question(asked.method, asked.method, asked.run, run)) for run in runs]
        for case, *own in zip(cases, *leads, strict=True):
            case.leads = own

    def _run(self, task: str, methods: list[str], control: Control | None = None) -> StoredRun:
        top = (self._asked.top or LIST_LENGTH) if task == "lists" else None
        # The tests of lists need only their scores.
        experiment = replace(self._asked, methods=methods, control=control, top=top, keep=task == "ratings")
        (run_id,) = experiment.store(self._scope, self._registry)
        return find_run(stored_runs(self._scope.engine), run_id)

    def _answers(self, question: Question) -> list[Answer]:
        run = question.run
        distinct = [name for name in run.segments if name not in run.twins]
        return answer(self._scope.engine, [question], METHODS[run.task][1], *distinct)
