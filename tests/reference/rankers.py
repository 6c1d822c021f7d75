"""The rankers as docs/rankers.md defines them, and lists from any scores."""

from collections import Counter
from hashlib import md5
from math import floor

from .data import by_first, by_second


def vote(rating, scale):
    place = floor(1024 * (rating - scale[0]) / (scale[1] - scale[0]) + 1e-9) / 1024
    return place if place >= 0.5 else (place - 0.5) / 4


def trust_of(user, network):
    return {b: weight for (a, b), (_, weight) in (network or {}).items() if a == user and weight > 0}


def popular(user, known, network=None):
    """{item: score}. On a network, the number of raters only breaks ties."""
    trust, each = trust_of(user, network), 1 if network is None else 2**-30
    return {item: sum(each + trust.get(u, 0) for u in raters) for item, raters in by_second(known).items()}


def widely_distrusted(edges, users):
    """`users` are all those with a rating or an edge."""
    followers = by_second({edge: 1 for edge, weight in edges.items() if weight > 0})
    given = Counter(a for (a, _), weight in edges.items() if weight < 0)
    blockers = by_second({(a, b): 1 for (a, b), weight in edges.items() if weight < 0 and given[a] <= len(users) / 2})
    suspects = {u for u in blockers if len(blockers[u]) >= max(5, min(20, len(users) / 100))}

    def camp(user, members):
        return {*members, *(follower for member in members for follower in followers.get(member, ()))} - {user}

    return {
        u
        for u in suspects
        if len(blockers[u]) > len(followers.get(u, {}).keys() - suspects)
        and len(camp(u, blockers[u])) > len(camp(u, followers.get(u, ())))
    }


def mixed(user, known, scale, edges=None, network=None, co_raters=200, most=3000, sample=100):
    stated = by_first(edges or {}).get(user, {})
    shunned = widely_distrusted(edges or {}, {u for u, _ in known} | {u for edge in edges or () for u in edge})
    known = {(u, item): rating for (u, item), rating in known.items() if stated.get(u, 0) >= 0}
    profiles, raters = by_first(known), by_second({pair: r for pair, r in known.items() if pair[0] not in shunned})

    def damped(weights):
        return {u: weight / (len(profiles[u]) + 5) ** 0.7 for u, weight in weights.items() if u in profiles}

    shared = Counter()
    for item in profiles.get(user, {}):
        queue = sorted(raters.get(item, ()), key=lambda u: md5(u.encode()).hexdigest())
        found = queue[:sample] if len(queue) > most else queue
        shared.update({u: len(queue) ** -0.3 for u in found if u != user and len(profiles[u]) <= most})
    nearest = dict(sorted(damped(shared).items(), key=lambda pair: (-round(pair[1], 7), pair[0]))[:co_raters])
    further = {u: weight for u, weight in trust_of(user, network).items() if u not in shunned}
    trusted = damped(further | {u: weight for u, weight in stated.items() if weight > 0})

    def weight_of(u):
        as_co_rater = nearest[u] / sum(nearest.values()) if u in nearest else 0
        in_crowd = 0 if u in shunned else 0.1 / len(profiles.keys() - shunned)
        return as_co_rater + 0.4 * trusted.get(u, 0) / (sum(trusted.values()) + 3) + in_crowd

    counted = by_second({(u, item): r for (u, item), r in known.items() if u not in shunned or u in trusted})
    return {item: sum(weight_of(u) * vote(r, scale) for u, r in votes.items()) for item, votes in counted.items()}


def unrated(user, scores, known):
    """The scores that a list may hold."""
    return {item: score for item, score in scores.items() if score is not None and (user, item) not in known}
