"""Every predictor, with the letters of its formula."""

from dataclasses import dataclass
from functools import cached_property
from math import fsum, sqrt

from .arithmetic import above, at_least, mean, ratio, weighted_mean
from .data import by_first


def pearson(mine, theirs, centre="co-rated"):
    """`w` of two users, each given as {item: rating}."""
    common = [item for item in mine if item in theirs]
    if len(common) < 2:
        return 0.0
    sides = []
    for ratings in (mine, theirs):
        values = [ratings[item] for item in common]
        middle = mean({"co-rated": values, "overall": ratings.values()}[centre])
        side = [value - middle for value in values]
        if dot(side, side) <= 1e-12 * dot(values, values):
            return 0.0
        sides.append(side)
    x, y = sides
    correlation = dot(x, y) / sqrt(dot(x, x) * dot(y, y))
    return correlation if above(correlation, 0) else 0.0


def dot(xs, ys):
    return fsum(x * y for x, y in zip(xs, ys, strict=True))


def profile_trust(profiles, u, a, epsilon):
    """`q` of rater `u`, for target user `a`. Profiles are {user: {item: rating}}."""
    means = {user: mean(ratings.values()) for user, ratings in profiles.items()}
    cases = [
        at_least(epsilon, abs(means[c] + profiles[u][item] - means[u] - rating))
        for c, ratings in profiles.items()
        if c not in (u, a)
        for item, rating in ratings.items()
        if item in profiles[u]
    ]
    return mean(cases) or 0.0


@dataclass
class Target:
    """What is known when `user`'s rating of `item` is predicted."""

    user: object
    item: object
    profiles: dict
    network: dict
    scale: tuple
    centre: str = "co-rated"
    threshold: float = 0
    epsilon: float | None = None
    profile_threshold: float = 0.5

    @cached_property
    def raters(self):
        return [Rater(self, u) for u, rated in self.profiles.items() if u != self.user and self.item in rated]

    @property
    def top(self):
        return self.scale[1]

    @property
    def m(self):
        return mean(self.profiles.get(self.user, {}).values())

    def mean_r(self, weight):
        return weighted_mean((u.r, weight(u)) for u in self.raters)

    def mean_dev(self, weight):
        return weighted_mean((u.dev, weight(u)) for u in self.raters)

    def from_m(self, offset):
        return None if self.m is None or offset is None else self.m + offset


class Rater:
    """Another user who rated the target's item. The costly letters are worked out on first use."""

    def __init__(self, target, user):
        self.target, self.user = target, user
        self.ratings = target.profiles[user]
        self.r = self.ratings[target.item]
        self.dev = self.r - mean(self.ratings.values())
        self.hops, weight = target.network.get((target.user, user), (None, 0))
        self.t = weight if above(weight, max(target.threshold, 0)) else 0
        self.d = -weight if above(-weight, 0) else 0

    @cached_property
    def w(self):
        return pearson(self.target.profiles.get(self.target.user, {}), self.ratings, self.target.centre)

    @cached_property
    def q(self):
        low, high = self.target.scale
        epsilon = (high - low) / 5 if self.target.epsilon is None else self.target.epsilon
        return profile_trust(self.target.profiles, self.user, self.target.user, epsilon)


def less(term, optional):
    """term − [optional]₀"""
    return None if term is None else term - (optional or 0)


def nearest_mean(x):
    fewest = min((u.hops for u in x.raters if u.t), default=None)
    return x.mean_r(lambda u: u.t if u.hops == fewest else 0)


def reverse_cf(x):
    return x.from_m(ratio(fsum((u.t - u.d) * u.dev for u in x.raters), fsum(u.t + u.d for u in x.raters)))


def split_cf(x, divisor=1):
    offset = less(x.mean_dev(lambda u: u.t), x.mean_dev(lambda u: u.d))
    return None if offset is None else x.from_m(offset / divisor)


def penalty_mean(x):
    distrusted = [u for u in x.raters if u.d]
    penalty = ratio(fsum((x.top - u.d) * u.r for u in distrusted), fsum(u.d for u in distrusted))
    return less(x.mean_r(lambda u: u.t), penalty)


def gap_mean(x):
    return less(x.mean_r(lambda u: u.t), weighted_mean((x.top - u.r, u.d) for u in x.raters))


def profile_trust_cf(x):
    return x.from_m(x.mean_dev(lambda u: 2 * u.w * u.q / (u.w + u.q) if u.w and u.q else 0))


def profile_filtered_cf(x):
    return x.from_m(x.mean_dev(lambda u: u.w if u.w and above(u.q, x.profile_threshold) else 0))


PREDICTORS = {
    "top_rating": lambda x: x.top,
    "global_mean": lambda x: mean(r for ratings in x.profiles.values() for r in ratings.values()),
    "user_mean": lambda x: x.m,
    "item_mean": lambda x: x.mean_r(lambda u: 1),
    "cf": lambda x: x.from_m(x.mean_dev(lambda u: u.w)),
    "cf_mean": lambda x: x.mean_r(lambda u: u.w),
    "trust_mean": lambda x: x.mean_r(lambda u: u.t),
    "nearest_mean": nearest_mean,
    "trust_filtered_cf": lambda x: x.from_m(x.mean_dev(lambda u: u.w if u.t else 0)),
    "trust_cf": lambda x: x.from_m(x.mean_dev(lambda u: u.t)),
    "ensemble_cf": lambda x: x.from_m(x.mean_dev(lambda u: u.t or u.w)),
    "distrust_filtered_cf": lambda x: x.from_m(x.mean_dev(lambda u: 0 if u.d else u.w)),
    "reverse_cf": reverse_cf,
    "net_trust_cf": lambda x: x.from_m(x.mean_dev(lambda u: u.t - u.d)),
    "split_cf": split_cf,
    "half_split_cf": lambda x: split_cf(x, divisor=2),
    "penalty_mean": penalty_mean,
    "gap_mean": gap_mean,
    "profile_trust_cf": profile_trust_cf,
    "profile_filtered_cf": profile_filtered_cf,
}


def clamped(predictors, target):
    low, high = target.scale
    values = {name: PREDICTORS[name](target) for name in predictors}
    return {name: None if value is None else min(max(value, low), high) for name, value in values.items()}


def predict_many(predictors, user, item, known, network, scale, **options):
    """{predictor: prediction or None}. The options are `Target`'s. `known` lacks the hidden rating."""
    return clamped(predictors, Target(user, item, by_first(known), network or {}, scale, **options))


def predict(predictor, user, item, known, network, scale, **options):
    return predict_many([predictor], user, item, known, network, scale, **options)[predictor]


def leave_one_out(predictors, ratings, network, scale, *, targets=None, **options):
    """{(user, item): {predictor: prediction or None}}, with each rating (or each target) hidden in turn."""
    profiles = by_first(ratings)
    predictions = {}
    for user, item in ratings if targets is None else targets:
        known = profiles | {user: {i: r for i, r in profiles[user].items() if i != item}}
        predictions[user, item] = clamped(predictors, Target(user, item, known, network or {}, scale, **options))
    return predictions
