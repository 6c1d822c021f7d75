"""The evidence and the score of `learned`, as docs/rankers.md defines them. A fit gives weights and factors."""

from collections import Counter
from hashlib import md5
from math import ceil, hypot, log, sqrt

from .data import by_first, by_second
from .rankers import vote, widely_distrusted


def draw(text):
    return int.from_bytes(md5(text.encode()).digest()[8:], "little") / 2**64


def rounded(value, bits=20):
    """Up, as the sums need to be exact in any order. It matters only in which of two equals is kept."""
    return ceil(value * 2**bits) / 2**bits


def highest(values, keep):
    """Equal values go by the draw."""
    return {key: values[key] for key in sorted(values, key=lambda k: (-round(values[k], 12), -draw(k)))[:keep]}


def shares(weights):
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}


def weighted(weights, values):
    """{item: the sum over the sources of weights[source] * values[source][item]}"""
    totals = Counter()
    for source, weight in weights.items():
        for item, value in values.get(source, {}).items():
            totals[item] += weight * value
    return totals


class Likes:
    """Without a `scale`, the values of `known` are counts of events. Without `edges`, the method has no network."""

    def __init__(self, known, scale=None, edges=None, times=None, most=300):
        self.edges, self.times, self.most = edges or {}, times or {}, most
        self.votes = {pair: vote(value, scale) if scale else 1 for pair, value in known.items()}
        self.counts = dict.fromkeys(known, 1) if scale else known
        self.shunned = widely_distrusted(self.edges, {u for u, _ in known} | {u for edge in self.edges for u in edge})
        self.raters = by_second({pair: v for pair, v in self.votes.items() if pair[0] not in self.shunned})
        likes = [pair for pair, v in self.votes.items() if v > 0]
        self.n, self.k = Counter(u for u, _ in likes), Counter(i for u, i in likes if u not in self.shunned)
        drawn = {(u, i): 1 for u, i in likes if (draw(u) * 1e4 + draw(i)) % 1 * self.n[u] < most}
        self.shown, self.fans = by_first(drawn), by_second({p: 1 for p in drawn if p[0] not in self.shunned})

    def liked_by(self, audience, fewest):
        """{item: its likeness to the audience}, over the items with `fewest` likes or more."""
        likes = {
            u: [i for i in self.shown.get(u, ()) if self.k[i] >= fewest] for u in audience if u not in self.shunned
        }
        likes, sums = {u: items for u, items in likes.items() if items}, Counter()
        for u, items in likes.items() if len(likes) >= fewest else ():
            sums.update(dict.fromkeys(items, rounded((self.n[u] + 5) ** -0.5, 30)))
        return {i: total * (1 + draw(i) * 1e-9) / sqrt((len(likes) + 1) * (self.k[i] + 1)) for i, total in sums.items()}

    def similar(self, item, keep, fewest=1):
        found = self.liked_by(self.fans.get(item, ()), fewest)
        return highest({other: likeness for other, likeness in found.items() if other != item}, keep)


class Catalogue:
    """What a fit keeps of the items. `factors` is {item: its factors}."""

    def __init__(self, likes, factors, keep=30):
        def stored(values):
            return {item: rounded(value) for item, value in values.items()}

        self.likeness = {item: stored(likes.similar(item, keep, fewest=2)) for item in likes.fans}
        self.share = {i: stored(shares({j: v * v for j, v in own.items()})) for i, own in self.likeness.items()}
        turned = by_second({(i, j): share for i, own in self.share.items() for j, share in own.items()})
        self.share_back = {item: highest(own, keep) for item, own in turned.items()}
        followers = by_second({edge: weight for edge, weight in likes.edges.items() if weight > 0})
        self.circles = {u: stored(highest(likes.liked_by(own, 2), keep)) for u, own in followers.items()}
        self.factors = factors
        self.pulls = {item: [f * likes.k[item] ** -0.25 for f in own] for item, own in factors.items()}


def own_items(user, likes):
    """The user's newest items, as those liked and those disliked, each with how many of its items are newer."""
    times = {item: likes.times.get((u, item), 0) for u, item in likes.votes if u == user}
    newer = {item: sum(other > time for other in times.values()) for item, time in times.items()}
    kept = sorted(times, key=lambda item: (newer[item], draw(item)))[: likes.most]
    return [{item: newer[item] for item in kept if (likes.votes[user, item] > 0) == side} for side in (True, False)]


def evidence(user, likes, catalogue, network=None, keep=100):
    """{name: {item: value}}. `network` is a propagated one."""
    stated, (liked, disliked) = by_first(likes.edges).get(user, {}), own_items(user, likes)
    further = {u: weight for (a, u), (_, weight) in (network or {}).items() if a == user and u not in stated}

    def strongest(weights, despite_reputation=False):
        heard = (u for u in weights if likes.n[u] and (despite_reputation or u not in likes.shunned))
        return shares(highest({u: weights[u] / (likes.n[u] + 5) ** 0.7 for u in heard if weights[u] > 0}, keep))

    def votes_of(weights):
        return weighted(strongest(weights), likes.shown)

    def mean(weight_of, items=liked, values=catalogue.likeness):
        return weighted(shares({item: weight_of(item) for item in items}), values)

    shared = Counter()
    for item in liked:
        found = (u for u in likes.fans.get(item, ()) if draw(u) * likes.k[item] < likes.most)
        shared.update({u: likes.k[item] ** -0.3 for u in found if u != user and stated.get(u, 0) >= 0})
    trusted = sorted((u for u in stated if stated[u] > 0), key=lambda u: (-stated[u], md5(u.encode()).hexdigest()))
    co_raters, friends = strongest(shared), strongest(stated, despite_reputation=True)
    return {
        "co_raters": weighted(co_raters, likes.shown),
        "co_rater_count": weighted(dict.fromkeys(co_raters, 1), likes.shown),
        "likeness": mean(lambda _: 1),
        "share": mean(lambda _: 1, values=catalogue.share),
        "share_back": mean(lambda _: 1, values=catalogue.share_back),
        "like_rare": mean(lambda item: (likes.k[item] + 1) ** -0.5),
        "like_favourites": mean(lambda item: likes.votes[user, item] ** 4 * sqrt(likes.counts[user, item])),
        "like_recent": mean(lambda item: 0.8 ** liked[item]),
        "like_disliked": mean(lambda _: 1, disliked),
        "trusted": weighted(friends, likes.shown),
        "trusted_count": weighted(dict.fromkeys(friends, 1), likes.shown),
        "circles": mean(lambda _: 1, trusted[:keep], catalogue.circles),
        "blocked": votes_of({u: -weight for u, weight in stated.items()}),
        "trusted_further": votes_of(further),
        "distrusted_further": votes_of({u: -weight for u, weight in further.items()}),
    }


def scores(user, items, likes, catalogue, facts, network=None, keep=100):
    """{item: score}. `facts` has the `scales` of the evidence, and three `weights` for each term."""
    found, (liked, _) = evidence(user, likes, catalogue, network, keep), own_items(user, likes)
    taste = [sum(each) for each in zip(*(catalogue.pulls[i] for i in liked if i in catalogue.pulls), strict=True)]
    usual = sum(log(1 + likes.k[item]) for item in liked) / len(liked) if liked else None
    times = sorted(likes.times.values())

    def score(item):
        raters, popularity = likes.raters.get(item, {}), max(log(1 + likes.k[item]), facts["lowest"]["popularity"])
        factors = catalogue.factors.get(item, ())
        product = sum(a * b for a, b in zip(taste, factors, strict=True)) if taste and factors else 0
        cosine = product and product / hypot(*taste) / hypot(*factors)
        recent = [u for u in raters if times and likes.times[u, item] >= times[ceil(0.9 * len(times)) - 1]]
        terms = {
            "cosine": cosine,
            "cosine_squared": max(cosine, 0) ** 2,
            "low_rank": product and product / sqrt(len(liked)),
            "popularity": popularity,
            "popularity_gap": (popularity - usual) ** 2 if liked else 0,
            "mean_vote": sum(v * (1 + log(likes.counts[u, item])) for u, v in raters.items()) / (len(raters) + 3),
            "trend": log(1 + sum(raters[u] > 0 for u in recent)),
        }
        terms["mean_vote"] = max(terms["mean_vote"], facts["lowest"]["mean_vote"])
        terms |= {name: log(1 + found[name][item]) for name in ("co_rater_count", "trusted_count")}
        for name, scale in facts["scales"].items():
            size = found[name][item] / scale
            terms |= {f"{name}_root": sqrt(size), f"{name}_log": log(1 + 8 * size)}
        points = {
            term: terms[term] * (base + by_activity * log(1 + len(liked)) + by_popularity * popularity)
            for term, (base, by_activity, by_popularity) in facts["weights"].items()
        }
        assert points.get("blocked_root", 0) <= 0
        return sum(points.values())

    return {item: score(item) for item in items}
