"""From rows as stated to ratings, edges, the scale and its step."""

from itertools import pairwise
from math import floor

from .arithmetic import TOLERANCE, above


def age(row):
    """A missing time is oldest."""
    time = row[3] if len(row) > 3 else None
    return (0,) if time is None else (1, time)


def latest(rows):
    """Rows are (key, key, value) or (key, key, value, time), in file order."""
    # The sort is stable, so position breaks ties.
    return {(row[0], row[1]): row[2] for row in sorted(rows, key=age)}


def resolve_ratings(rows):
    return latest(rows)


def resolve_edges(rows, distrust=(), before=None):
    """Rows are (source, target[, weight[, time]]). Every row of the separate `distrust` list is distrust.

    With `before`, only the edges stated before that time, or without one, are known.
    """

    def resolved(stated):
        stated = [(*row, 1) if len(row) == 2 else row for row in stated]
        kept = latest(row for row in stated if before is None or age(row) < (1, before))
        edges = {(a, b): weight for (a, b), weight in kept.items() if a != b and above(abs(weight), 0)}
        largest = max(map(abs, edges.values()), default=0)
        return {pair: weight / (largest if above(largest, 1) else 1) for pair, weight in edges.items()}

    return resolved(rows) | {pair: -abs(weight) for pair, weight in resolved(distrust).items()}


def scale_of(ratings):
    return min(ratings.values()), max(ratings.values())


def step_of(ratings, scale):
    low, high = scale
    values = sorted({low, high, *ratings.values()})
    gaps = [b - a for a, b in pairwise(values) if above(b - a, 0)]
    if gaps:
        gap = min(gaps)
        steps = [(value - low) / gap for value in values]
        if 3 <= round(steps[-1]) + 1 <= 21 and not any(above(abs(n - round(n)), 0) for n in steps):
            return gap
    return (high - low) / 4


def level(value, scale, step):
    """The nearest step from the bottom of the scale, halves rounding up."""
    return floor((value - scale[0]) / step + 0.5 + TOLERANCE) if step else 0


def by_first(pairs):
    """{(a, b): value} as {a: {b: value}}."""
    grouped = {}
    for (a, b), value in pairs.items():
        grouped.setdefault(a, {})[b] = value
    return grouped


def by_second(pairs):
    """{(a, b): value} as {b: {a: value}}."""
    return by_first({(b, a): value for (a, b), value in pairs.items()})
