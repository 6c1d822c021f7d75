"""The comparisons that the report makes. Each pairs two methods that differ in one thing, whatever their results."""

from collections.abc import Iterator
from dataclasses import dataclass

from .selection import Selection
from .stored_runs import StoredRun, base_of, network_of, propagating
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


@dataclass(frozen=True)
class Question:
    """Is `method` better than `baseline`?"""

    method: str
    baseline: str
    run: StoredRun
    baseline_run: StoredRun
    topic: str = "other"  # or trust, distrust, horizon, lists
    change: str = ""  # what sets the method apart, as the subject of a sentence

    @property
    def metric(self) -> str:
        return TASKS[self.run.task].metrics[0]

    def __str__(self) -> str:
        if self.topic == "horizon":
            return f"{self.method} at horizon {self.run['horizon']} against {self.baseline_run['horizon']}"
        return f"{self.method} against {self.baseline}"


def questions(selection: Selection) -> list[Question]:
    asked: list[Question] = []
    for run in selection.ratings:
        for method in run.methods if run["has_predictions"] else ():
            asked += [new for new in _about_method(run, method) if not any(_covers(old, new) for old in asked)]
    if selection.sweep and selection.sweep[0]["has_predictions"]:
        near, *_, far = selection.sweep
        change = f"Following {far['horizon']} hops instead of {near['horizon']}"
        asked += [Question(method, method, far, near, "horizon", change) for method in swept_methods(far)]
    if selection.lists:
        asked += _about_lists(selection.lists)
    return asked


def swept_methods(run: StoredRun) -> list[str]:
    """The few whose horizon is examined, the plainest first."""
    plainest = ("blend", "trust_cf", "trust_mean")
    methods = sorted(propagating(run.methods), key=lambda m: (base_of(m) not in plainest, network_of(m) == "debugged"))
    return methods[:MOST_SWEPT]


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
            yield Question(method, ranker, run, run, "lists", f"Giving the ranker {ranker} the network")
