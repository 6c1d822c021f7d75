"""The comparisons that the report makes. Each pairs two methods that differ in one thing, whatever their results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..core.errors import TrustrecError, unknown
from ..core.terms import call, option
from .selection import Selection
from .stored_runs import StoredRun, base_of, network_of
from .tasks import TASKS

# By predictor: the change, and the method that does the same without trust.
WITH_TRUST = {
    "blend": ("Giving the fitted model the network", "blend"),
    "trust_mean": ("Averaging trusted raters instead of all raters", "item_mean"),
    "nearest_mean": ("Averaging the nearest trusted raters instead of all raters", "item_mean"),
    "trust_cf": ("Weighting raters by trust instead of similarity", "cf"),
    "trust_filtered_cf": ("Keeping only the similar raters who are trusted", "cf"),
    "ensemble_cf": ("Putting trust before similarity", "cf"),
}
# The same without distrust. `@*` stands for the method's own network. half_split_cf has no such twin:
# it also halves the trusted raters' term, which changes the error even where nobody is distrusted.
WITH_DISTRUST = {
    "distrust_filtered_cf": ("Leaving out the similar raters who are distrusted", "cf"),
    "reverse_cf": ("Reversing the deviations of distrusted raters", "trust_cf@*"),
    "net_trust_cf": ("Weighting raters by trust less distrust", "trust_cf@*"),
    "split_cf": ("Subtracting the mean deviation of distrusted raters", "trust_cf@*"),
    "penalty_mean": ("Subtracting a penalty for the ratings of distrusted raters", "trust_mean@*"),
    "gap_mean": ("Subtracting how far below the top distrusted raters rate", "trust_mean@*"),
}
# The networks that are `trust` with distrust added.
DISTRUSTING = {"debugged": "Dropping directly distrusted users", "signed": "Propagating distrust along with trust"}
# Any other method meets the first of these in its run.
YARDSTICKS = ("blend", "biases", "cf", "item_mean", "user_mean")
PLAIN = (*YARDSTICKS, "global_mean", "top_rating")
MOST_SWEPT = 4
# The topics that get a headline.
SUBJECTS = {"trust": "trust", "distrust": "distrust", "lists": "the network", "sweep": "the other setting"}


@dataclass(frozen=True)
class Question:
    """Is `method` better than `baseline`?"""

    method: str
    baseline: str
    run: StoredRun
    baseline_run: StoredRun
    topic: str = "other"  # or trust, distrust, lists, sweep, controls, baseline
    change: str = ""  # what sets the method apart, as the subject of a sentence
    variants: str = ""  # where both sides are one method, how they differ

    @property
    def metric(self) -> str:
        return TASKS[self.run.task].metrics[0]

    def __str__(self) -> str:
        return f"{self.method} {self.variants or f'against {self.baseline}'}"


def questions(selection: Selection, moved: Sequence[str], baseline: str | None) -> list[Question]:
    """`moved` names the methods whose results differ along the sweep."""
    asked: list[Question] = []
    rated = [run for run in selection.ratings if run.can_be_tested]
    for run in rated:
        for method in run.methods:
            asked += [new for new in _about_method(run, method) if not any(_covers(old, new) for old in asked)]
    if selection.lists:
        asked += _about_lists(selection.lists)
    if len(selection.swept) == 1 and selection.sweep[0].can_be_tested:
        (name,), (first, *_, last) = selection.swept, selection.sweep
        values = last.tuning.get(name), first.tuning.get(name)
        change, variants = (
            "Setting {} to {} instead of {}".format(name, *values),
            "at {} {} against {}".format(name, *values),
        )
        asked += [Question(method, method, last, first, "sweep", change, variants) for method in plainest(moved)]
    for control, run in selection.controls.items():
        change, variants = "Using the real edges", f"against {control.control}"
        methods = (method for method in control.methods if "@" in method and method in run.methods)
        asked += [Question(method, method, run, control, "controls", change, variants) for method in methods]
    if baseline is not None:
        asked += _against(baseline.strip(), [*rated, *filter(None, [selection.lists])])
    return asked


def against_plain_methods(gains: Sequence[Question]) -> list[Question]:
    """What a method must also win before a headline says that the network helps it."""
    claims = dict.fromkeys((one.run, one.method) for one in gains if one.topic in SUBJECTS)
    return [
        Question(method, plain, run, run, "plain", f"Switching from {plain} to {method}")
        for run, method in claims
        for plain in run.methods
        if "@" not in plain and plain != method
    ]


def plainest(methods: Sequence[str]) -> list[str]:
    """The few methods that a sweep examines."""
    first = ("blend", "trust_cf", "trust_mean")
    return sorted(methods, key=lambda one: (base_of(one) not in first, network_of(one) == "debugged"))[:MOST_SWEPT]


def _against(baseline: str, runs: Sequence[StoredRun]) -> list[Question]:
    if not (holders := {run: label for run in runs if (label := run.label(baseline))}):
        if not runs:
            raise TrustrecError(f"{option('baseline')} needs a run of {call('predict')} that kept its predictions.")
        raise unknown("baseline", baseline, dict.fromkeys(method for run in runs for method in run.methods))
    return [
        Question(method, label, run, run, "baseline", f"Switching to {method}")
        for run, label in holders.items()
        for method in run.methods
        if method != label
    ]


def _covers(asked: Question, question: Question) -> bool:
    return str(asked) == str(question) and asked.run.segments.keys() >= question.run.segments.keys()


def _about_method(run: StoredRun, method: str) -> list[Question]:
    """Holds the method against the most telling baseline that its run has."""
    base, network = base_of(method), network_of(method)

    def ask(topic: str, change: str, name: str) -> list[Question]:
        baseline = run.label(name.replace("@*", f"@{network}"))
        return [Question(method, baseline, run, run, topic, change)] if baseline and baseline != method else []

    found = ask("distrust", *WITH_DISTRUST[base]) if base in WITH_DISTRUST else []
    if network in DISTRUSTING:
        change = DISTRUSTING[network] + " in the fitted model" * (base == "blend")
        found = found or ask("distrust", change, f"{base}@trust")
        if base == "blend":
            found += ask("other", "Giving the fitted model both trust and distrust", "blend")
    if network and base in WITH_TRUST:
        found = found or ask("trust", *WITH_TRUST[base])
    if network or base not in PLAIN:
        for name in (*YARDSTICKS, run.methods[0]):
            found = found or ask("other", f"Switching to {method}", name)
    return found


def _about_lists(run: StoredRun) -> Iterator[Question]:
    for method in run.methods:
        if network_of(method) and (ranker := base_of(method)) in run.methods:
            yield Question(method, ranker, run, run, "lists", f"Adding the network to the ranker {ranker}")
