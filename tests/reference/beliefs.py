"""`probable`, `appleseed` and `guha`, for one source. Each gives {target: (hops, weight)}."""

from collections import defaultdict
from math import prod

from .arithmetic import above


def probable(out, source, horizon, p):
    rows, settled, beliefs = {}, {source}, {source: 1.0}
    for s in range(1, horizon + 1):
        chances = defaultdict(list)
        for v, belief in beliefs.items():
            for u, weight in out.get(v, {}).items():
                if u not in settled and above(belief, 0):
                    chances[u].append((weight > 0, belief * abs(weight) * (p if s > 1 else 1)))
        settled |= chances.keys()
        beliefs = {}
        for u, edges in chances.items():
            t = 1 - prod(1 - chance for is_trust, chance in edges if is_trust)
            d = 1 - prod(1 - chance for is_trust, chance in edges if not is_trust)
            rows[u], beliefs[u] = (s, t - d), t * (1 - d)
    return nonzero(rows)


def appleseed(out, source, horizon):
    hops, values, sending = {source: 0}, defaultdict(float), {source: 1.0}
    while sending:
        arriving, nearest = defaultdict(float), {}
        for v, energy in sending.items():
            edges = {u: weight for u, weight in out.get(v, {}).items() if u != source}
            total = sum(map(abs, edges.values())) + (0 if v == source else 1)
            for u, weight in edges.items():
                arriving[u] += energy * weight / total
                nearest[u] = min(nearest.get(u, horizon), hops[v])
        for u, energy in arriving.items():
            values[u] += energy
            hops.setdefault(u, nearest[u] + 1)
        sending = {u: 0.85 * energy for u, energy in arriving.items() if above(energy, 0) and hops[u] < horizon}
    return nonzero({u: (hops[u], value) for u, value in scaled(values).items()})


def guha(out, source, horizon, p, keep):
    trust = [(v, u, weight) for v, edges in out.items() for u, weight in edges.items() if weight > 0]
    transposed = [(u, v, weight) for v, u, weight in trust]
    is_large = sum(map(len, out.values())) > 100_000

    def times(row, *matrices):
        for matrix in matrices:
            product = defaultdict(float)
            for v, u, weight in matrix:
                if v in row:
                    product[u] += row[v] * weight
            row = product
        return row

    def strongest(row):
        ranked = sorted(row, key=lambda u: (-round(abs(row[u]), 9), u))
        return {u: row[u] for u in (ranked[:keep] if is_large else ranked)}

    beliefs, values, hops = {source: 1.0}, defaultdict(float), {}
    for k in range(1, horizon):
        spread = defaultdict(float)
        for factor, *matrices in ((0.4, trust), (0.4, transposed, trust), (0.1, transposed), (0.1, trust, transposed)):
            for u, amount in times(beliefs, *matrices).items():
                spread[u] += factor * amount
        spread.pop(source, None)
        kept = strongest(spread)
        total = sum(kept.values())
        beliefs = {u: amount / total for u, amount in kept.items()}
        for v, belief in beliefs.items():
            for u, weight in out.get(v, {}).items():
                values[u] += p ** (k - 1) * belief * weight
                hops.setdefault(u, k + 1)
    own = out.get(source, {})
    others = {u: value for u, value in values.items() if u != source and u not in own and above(abs(value), 0)}
    rows = {u: (hops[u], value) for u, value in scaled(strongest(others)).items()}
    return nonzero(rows | {u: (1, weight) for u, weight in own.items()})


def scaled(values):
    largest = max(map(abs, values.values()), default=0)
    return {u: value / largest for u, value in values.items()}


def nonzero(rows):
    return {u: (hops, weight) for u, (hops, weight) in rows.items() if above(abs(weight), 0)}
