"""The comparisons that the report makes. Each pairs two methods that differ in one thing, whatever their results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..core import TrustrecError, call, option, unknown
from .selection import Selection
from .stored_runs import SAME_LISTS, SAME_SPLIT, StoredRun, base_of, network_of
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
    place: str = ""  # names its run, where the page compares methods in several

    @property
    def metric(self) -> str:
        return TASKS[self.run.task].metrics[0]

    def __str__(self) -> str:
        return f"{self.method} {self.variants or f'against {self.baseline}'}{self.place}"


def questions(selection: Selection, moved: Sequence[str], baseline: str | None) -> list[Question]:
    """`moved` names the methods whose results differ along the sweep."""
    asked: list[Question] = []
    rated = [run for run in selection.ratings if run.can_be_tested]
    for run in rated:
        for method in run.methods:
            asked += [new for new in _about_method(run, method) if not any(_covers(old, new) for old in asked)]
    for run in selection.lists:
        asked += [new for new in _about_lists(run) if not any(_covers(old, new) for old in asked)]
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
        _check_baseline(baseline, [*rated, *selection.lists, *selection.signs, *selection.people])
        asked += [*_against(baseline, rated), *_against(baseline, selection.lists)]
    runs = {one.run for one in asked if not one.variants}
    if len(runs) > len({run.task for run in runs}) or len(selection.controls) > 1:
        return [replace(one, place=_place(one)) for one in asked]
    return asked


def against_yardstick(run: StoredRun, yardsticks: Sequence[str | None]) -> list[Question]:
    """Every method against the first of the yardsticks that the run has."""
    found = [name for name in yardsticks if name in run.methods][:1]
    return [Question(method, name, run, run) for name in found if name for method in run.methods if method != name]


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


def _check_baseline(baseline: str, runs: Sequence[StoredRun]) -> None:
    if not runs:
        raise TrustrecError(f"{option('baseline')} needs a run of {call('predict')} that kept its predictions.")
    if not any(run.label(baseline) for run in runs):
        raise unknown("baseline", baseline, dict.fromkeys(method for run in runs for method in run.methods))


def _against(baseline: str, runs: Sequence[StoredRun]) -> Iterator[Question]:
    """Validation stores methods with different settings apart, so a run may borrow the baseline from another."""
    for run in runs:
        same = SAME_SPLIT | {"segment": "", "rounded": ""} | (SAME_LISTS if run["top"] else {})
        holders = [(one, label) for one in (run, *runs) if (label := one.label(baseline))]
        for other, label in [holder for holder in holders if not run.mismatches(holder[0], same)][:1]:
            for method in (method for method in run.methods if method != label):
                yield Question(method, label, run, other, "baseline", f"Switching to {method}")


def _place(question: Question) -> str:
    run, other = question.run.id, question.baseline_run.id
    return "" if question.topic == "sweep" else f" in run {run}" if run == other else f" in runs {run} and {other}"


def _covers(asked: Question, question: Question) -> bool:
    """A user's own method is asked about again in a run that holds another version of it, or other parameters."""
    names = {part(method) for method in (question.method, question.baseline) for part in (base_of, network_of)}
    is_own = any(version.split()[0] in names for version in question.run.versions)
    return (
        str(asked) == str(question)
        and asked.run.segments.keys() >= question.run.segments.keys()
        and (not is_own or asked.run.particulars == question.run.particulars)
    )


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
