"""The comparisons that the report makes. Each pairs two methods that differ in one thing, whatever their results."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from .selection import Selection, network_of, propagating
from .stored_runs import StoredRun


class Topic(StrEnum):
    trust = "trust"
    distrust = "distrust"
    horizon = "horizon"
    lists = "lists"
    other = "other"


@dataclass(frozen=True)
class Question:
    """Is `method` better than `baseline`? `change` names what sets it apart, as the subject of a sentence."""

    topic: Topic
    change: str
    method: str
    baseline: str
    run: StoredRun
    baseline_run: StoredRun

    @property
    def is_decisive(self) -> bool:
        """The fitted model and the default ranker use all other evidence too, so they show what the network adds."""
        return _base(self.method) in ("blend", "mixed")

    @property
    def is_notable(self) -> bool:
        """Belongs to no topic, and was asked for by name: the default line-up has only half_split_cf here."""
        return self.topic == Topic.other and _base(self.method) != "half_split_cf"

    @property
    def label(self) -> str:
        if self.topic == Topic.horizon:
            return f"{self.method} at horizon {self.run['horizon']} against {self.baseline_run['horizon']}"
        return f"{self.method} against {self.baseline}"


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


def questions(selection: Selection) -> list[Question]:
    asked: list[Question] = []
    for run in selection.ratings:
        for method in run.methods if run["has_predictions"] else ():
            asked += [new for new in _about_method(run, method) if not any(_covers(old, new) for old in asked)]
    return [*asked, *_about_horizon(selection.sweep), *_about_lists(selection.lists)]


def swept_methods(run: StoredRun) -> list[str]:
    """The few whose horizon is examined, the plainest first."""
    plainest = ("blend", "trust_cf", "trust_mean")
    methods = sorted(propagating(run.methods), key=lambda m: (_base(m) not in plainest, network_of(m) == "debugged"))
    return methods[:MOST_SWEPT]


def _covers(asked: Question, question: Question) -> bool:
    return asked.label == question.label and asked.run.segments.keys() >= question.run.segments.keys()


def _base(method: str) -> str:
    return method.partition("+")[0].partition("@")[0]


def _about_method(run: StoredRun, method: str) -> list[Question]:
    """Holds the method against the most telling baseline that its run has."""
    base, network = _base(method), network_of(method)

    def ask(topic: Topic, change: str, name: str) -> list[Question]:
        baseline = run.label(name.replace("@*", f"@{network}"))
        return [Question(topic, change, method, baseline, run, run)] if baseline and baseline != method else []

    found = ask(Topic.distrust, *WITH_DISTRUST[base]) if base in WITH_DISTRUST else []
    if network in DISTRUSTING:
        change = DISTRUSTING[network] + " in the fitted model" * (base == "blend")
        found = found or ask(Topic.distrust, change, f"{base}@trust")
        if base == "blend":
            found += ask(Topic.other, "Giving the fitted model both trust and distrust", "blend")
    if network and base in WITH_TRUST:
        found = found or ask(Topic.trust, *WITH_TRUST[base])
    if network or base not in PLAIN:
        for name in (*YARDSTICKS, run.methods[0]):
            found = found or ask(Topic.other, f"Switching to {method}", name)
    return found


def _about_horizon(sweep: list[StoredRun]) -> Iterator[Question]:
    if sweep and sweep[0]["has_predictions"]:
        near, far = sweep[0], sweep[-1]
        change = f"Following {far['horizon']} hops instead of {near['horizon']}"
        yield from (Question(Topic.horizon, change, method, method, far, near) for method in swept_methods(far))


def _about_lists(run: StoredRun | None) -> Iterator[Question]:
    for method in run.methods if run else ():
        if run and network_of(method) and _base(method) in run.methods:
            yield Question(
                Topic.lists, f"Giving the ranker {_base(method)} the network", method, _base(method), run, run
            )
