"""The comparisons that the report makes. Each pairs two methods that differ in one thing, whatever their results."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from ..stored_runs import StoredRun
from .selection import Selection, network_of, propagating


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
    def label(self) -> str:
        if self.topic == Topic.horizon:
            return f"{self.method} at horizon {self.run['horizon']} against {self.baseline_run['horizon']}"
        return f"{self.method} against {self.baseline}"


# By predictor: the method that does the same without trust, and the change.
WITH_TRUST = {
    "blend": ("blend", "Giving the fitted model the network"),
    "trust_mean": ("item_mean", "Averaging trusted raters instead of all raters"),
    "nearest_mean": ("item_mean", "Averaging the nearest trusted raters instead of all raters"),
    "trust_cf": ("cf", "Weighting raters by trust instead of similarity"),
    "trust_filtered_cf": ("cf", "Keeping only the similar raters who are trusted"),
    "ensemble_cf": ("cf", "Putting trust before similarity"),
}
# The same without distrust. `@` stands for the method's own network.
WITH_DISTRUST = {
    "distrust_filtered_cf": ("cf", "Leaving out the similar raters who are distrusted"),
    "reverse_cf": ("trust_cf@", "Reversing the deviations of distrusted raters"),
    "net_trust_cf": ("trust_cf@", "Weighting raters by trust less distrust"),
    "split_cf": ("trust_cf@", "Subtracting the mean deviation of distrusted raters"),
    "half_split_cf": ("trust_cf@", "Subtracting the mean deviation of distrusted raters and halving the result"),
    "penalty_mean": ("trust_mean@", "Subtracting a penalty for the ratings of distrusted raters"),
    "gap_mean": ("trust_mean@", "Subtracting how far below the top distrusted raters rate"),
}
# The networks that are `trust` with distrust added.
DISTRUSTING = {"debugged": "Dropping directly distrusted users", "signed": "Propagating distrust along with trust"}
# Any other method meets the first of these in its run.
YARDSTICKS = ("blend", "biases", "cf", "item_mean", "user_mean")
PLAIN = (*YARDSTICKS, "global_mean", "top_rating")
MOST_SWEPT = 4


def questions(selection: Selection) -> list[Question]:
    asked: dict[tuple[str, str], Question] = {}
    for run in selection.ratings:
        for method in run.methods if run["has_predictions"] else ():
            for topic, change, name in _baselines(run, method):
                if (baseline := run.label(name)) and baseline != method:
                    asked.setdefault((method, baseline), Question(topic, change, method, baseline, run, run))
                    break
    return [*asked.values(), *_about_horizon(selection.sweep), *_about_lists(selection.lists)]


def swept_methods(run: StoredRun) -> list[str]:
    """The few whose horizon is examined, the plainest first."""
    plainest = ("blend", "trust_cf", "trust_mean")
    methods = sorted(propagating(run.methods), key=lambda m: (_base(m) not in plainest, network_of(m) == "debugged"))
    return methods[:MOST_SWEPT]


def _base(method: str) -> str:
    return method.partition("+")[0].partition("@")[0]


def _baselines(run: StoredRun, method: str) -> Iterator[tuple[Topic, str, str]]:
    """What the method might be held against, the most telling first."""
    base, network = _base(method), network_of(method)
    if base in WITH_DISTRUST:
        name, change = WITH_DISTRUST[base]
        yield Topic.distrust, change, name.replace("@", f"@{network}")
    if network in DISTRUSTING:
        yield Topic.distrust, DISTRUSTING[network], f"{base}@trust"
    if network and base in WITH_TRUST:
        name, change = WITH_TRUST[base]
        yield Topic.trust, change, name
    if network or base not in PLAIN:
        for name in (*YARDSTICKS, run.methods[0]):
            yield Topic.other, f"Using {method} instead", name


def _about_horizon(sweep: list[StoredRun]) -> Iterator[Question]:
    if sweep and sweep[0]["has_predictions"]:
        near, far = sweep[0], sweep[-1]
        change = f"Following {far['horizon']} hops instead of {near['horizon']}"
        yield from (Question(Topic.horizon, change, method, method, far, near) for method in swept_methods(far))


def _about_lists(run: StoredRun | None) -> Iterator[Question]:
    for method in run.methods if run else ():
        if run and network_of(method) and _base(method) in run.methods:
            yield Question(Topic.lists, "Giving the ranker the network", method, _base(method), run, run)
