"""Every network, one source at a time. `out` is {source: {target: weight}}."""

from .arithmetic import above, at_least, weighted_mean
from .beliefs import appleseed, guha, probable
from .data import by_first

NETWORKS = ("direct", "trust", "debugged", "signed", "moletrust", "tidaltrust")
DECAYS = {
    "linear": lambda s, h, p: (h - s + 1) / h,
    "none": lambda s, h, p: 1.0,
    "exponential": lambda s, h, p: p ** (s - 1),
}


def network(edges, name, horizon=2, decay="linear", p=0.5, conflicts="any", mole_threshold=0.6, keep=200):
    """{(source, target): (hops, weight)}"""
    out = by_first(edges)
    trust_out = by_first({pair: weight for pair, weight in edges.items() if weight > 0})

    def decayed(signs):
        return {u: (s, sign * DECAYS[decay](s, horizon, p)) for u, (s, sign) in signs.items()}

    def trust(a):
        return decayed({u: (s, 1) for u, s in distances(trust_out, a, horizon).items()})

    rows_of = {
        "direct": lambda a: {u: (1, weight) for u, weight in out[a].items()},
        "trust": trust,
        "debugged": lambda a: {u: row for u, row in trust(a).items() if edges.get((a, u), 0) >= 0},
        "signed": lambda a: decayed(signed(out, a, horizon, conflicts)[0]),
        "moletrust": lambda a: moletrust(out, a, horizon, mole_threshold),
        "tidaltrust": lambda a: tidaltrust(trust_out, a, horizon),
        "probable": lambda a: probable(out, a, horizon, p),
        "appleseed": lambda a: appleseed(out, a, horizon),
        "guha": lambda a: guha(out, a, horizon, p, keep),
    }[name]
    sources = dict.fromkeys(user for pair in edges for user in pair) if name == "guha" else out
    return {(a, u): row for a in sources for u, row in rows_of(a).items()}


def conflicts(edges, horizon=2, rule="any"):
    """{(source, target): hops} of the users dropped from `signed`."""
    out = by_first(edges)
    return {(a, u): hops for a in out for u, hops in signed(out, a, horizon, rule)[1].items()}


def distances(out, source, horizon):
    """The shortest distance to every user but the source, nearest first."""
    found, layer = {}, {source}
    for s in range(1, horizon + 1):
        layer = {u for v in layer for u in out.get(v, {}) if u != source and u not in found}
        found |= dict.fromkeys(layer, s)
    return found


def signed(out, source, horizon, rule):
    """The users kept, as {user: (hops, sign)}, and those dropped, as {user: hops}."""
    kept, dropped, accused, expanded = {}, {}, set(), {source}
    for s in range(1, horizon + 1):
        followed = [edge for v in expanded for edge in out.get(v, {}).items()]
        trusted = {u for u, weight in followed if weight > 0}
        distrusted = {u for u, weight in followed if weight < 0}
        accused |= distrusted
        expanded = set()
        for u in (trusted | distrusted) - {source, *kept, *dropped}:
            if u in trusted and u in distrusted:
                dropped[u] = s
            elif u in trusted:
                kept[u] = (s, 1)
                expanded.add(u)
            else:
                kept[u] = (s, -1)
    for u in {"any": accused, "nearest": ()}[rule]:
        if u in kept and kept[u][1] > 0:
            dropped[u] = kept.pop(u)[0]
    return kept, dropped


def moletrust(out, source, horizon, threshold):
    rows = {source: (0, 1.0)}
    layers = distances(out, source, horizon)
    for s in range(1, horizon + 1):
        votes = {}
        for v, (hops, score) in rows.items():
            if hops == s - 1 and at_least(score, threshold):
                for u, weight in out.get(v, {}).items():
                    if layers.get(u) == s:
                        votes.setdefault(u, []).append((max(weight, 0), score))
        scores = {u: weighted_mean(pairs) for u, pairs in votes.items()}
        rows |= {u: (s, score) for u, score in scores.items() if above(score, 0)}
    del rows[source]
    return rows


def tidaltrust(out, source, horizon):
    shortest = {}
    layers = distances(out, source, horizon)
    paths = [(source,)]
    for s in range(1, horizon + 1):
        paths = [(*path, u) for path in paths for u in out.get(path[-1], {}) if layers.get(u) == s]
        for path in paths:
            shortest.setdefault(path[-1], []).append(path)
    values = {target: tidal_value(out, paths) for target, paths in shortest.items()}
    return {target: (layers[target], value) for target, value in values.items() if value is not None}


def tidal_value(out, paths):
    """The source's value, given all of its shortest paths to one target."""
    source, target, s = paths[0][0], paths[0][-1], len(paths[0]) - 1
    values = {path[-2]: out[path[-2]][target] for path in paths}
    if s > 1:
        strongest = max(min(out[path[k]][path[k + 1]] for k in range(s - 1)) for path in paths)
        for k in reversed(range(s - 1)):
            means = {
                v: weighted_mean(
                    (value, out[v][u]) for u, value in values.items() if u in out[v] and at_least(out[v][u], strongest)
                )
                for v in {path[k] for path in paths}
            }
            values = {v: value for v, value in means.items() if value is not None}
    return values.get(source)
