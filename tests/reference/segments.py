"""Which ratings each segment scores."""

from collections import Counter
from statistics import pstdev, stdev

from .arithmetic import above, at_least, mean
from .data import by_first, by_second, level

SEGMENTS = (
    "all",
    "cold_users",
    "heavy_users",
    "opinionated_users",
    "black_sheep",
    "niche_items",
    "divisive_items",
    "controversial_items",
    "top_connected",
    "connected_users",
    "new_users",
)


def disagreement(values, scale, step, window=2):
    """α@Δ: 1 minus the largest share of the values on `window` adjacent levels."""
    levels = [level(value, scale, step) for value in values]
    return 1 - max(sum(first <= n < first + window for n in levels) for first in set(levels)) / len(levels)


def segment(name, ratings, edges, scale, step, *, sigma=0.9, alpha=0.4, min_ratings=20, top=1000, known=None):
    """The (user, item) pairs of `ratings`, the whole data, that are in the segment.

    `known`, for `new_users`, is the training ratings of a held-out split, or None under leave-one-out.
    """
    users, items = by_first(ratings), by_second(ratings)
    item_means = {item: mean(raters.values()) for item, raters in items.items()}
    degrees = Counter(source for source, _ in edges)
    connected = sorted((u for u in users if degrees[u]), key=lambda u: (-degrees[u], str(u).encode()))
    busiest = set(connected[:top])
    known_counts = Counter(user for user, _ in known or ())

    user_rules = {
        "all": lambda u: True,
        "cold_users": lambda u: 1 <= len(users[u]) <= 4,
        "heavy_users": lambda u: len(users[u]) > 10,
        "opinionated_users": lambda u: len(users[u]) > 4 and above(stdev(users[u].values()), 1.5),
        "black_sheep": lambda u: (
            len(users[u]) > 4 and above(mean(abs(r - item_means[i]) for i, r in users[u].items()), 1)
        ),
        "top_connected": lambda u: u in busiest,
        "connected_users": lambda u: degrees[u] > 0,
        "new_users": lambda u: (len(users[u]) - 1 if known is None else known_counts[u]) < 5,
    }
    item_rules = {
        "niche_items": lambda values: len(values) < 5,
        "divisive_items": lambda values: len(values) > 1 and above(stdev(values), 1.5),
        "controversial_items": lambda values: (
            len(values) >= min_ratings
            and at_least(pstdev(values), sigma)
            and at_least(disagreement(values, scale, step), alpha)
        ),
    }
    if name in item_rules:
        return {(u, i) for i, raters in items.items() if item_rules[name](raters.values()) for u in raters}
    return {(u, i) for u, rated in users.items() if user_rules[name](u) for i in rated}
