"""Sign prediction: the counts around a pair, the target's reputation, and the metrics."""

from itertools import product
from math import log, sqrt

from .arithmetic import mean

KINDS = {"trust": 1, "distrust": -1}


def sign(weight):
    return 1 if weight > 0 else -1


def lean(weights):
    return sum(map(sign, weights)) / (len(weights) + 1)


def edges_of(edges, user, way):
    """{other user: weight}"""
    near = 0 if way == "out" else 1
    return {pair[1 - near]: weight for pair, weight in edges.items() if pair[near] == user}


def reputation(edges, target):
    received = list(edges_of(edges, target, "in").values())
    return lean(received) if received else None


def counts(edges, source, target, order, most_peers):
    """The pair's own edge is removed first. `order` gives each edge its place in the sample of peers."""
    edges = {pair: weight for pair, weight in edges.items() if pair != (source, target)}
    found = {"reverse_weight": edges.pop((target, source), 0)}
    return (
        found
        | degrees(edges, source, target)
        | triangles(edges, source, target)
        | peers(edges, source, target, order, most_peers)
    )


def degrees(edges, source, target):
    found = {}
    for (end, user), way, kind in product({"source": source, "target": target}.items(), ("out", "in"), KINDS):
        own = {other: weight for other, weight in edges_of(edges, user, way).items() if sign(weight) == KINDS[kind]}
        back = "in" if way == "out" else "out"
        rests = [[w for third, w in edges_of(edges, other, back).items() if third != user] for other in own]
        name = f"{end}_{way}_{kind}"
        found[f"{name}_edges"] = len(own)
        found[f"{name}_weight"] = sum(map(abs, own.values()))
        found[f"{name}_lean"] = sum(map(lean, rests))
        found[f"{name}_degree"] = sum(log(1 + len(rest)) for rest in rests)
    return found


def triangles(edges, source, target):
    first, second = (
        {
            f"{way}_{kind}": {other for other, w in edges_of(edges, user, way).items() if sign(w) == KINDS[kind]}
            for way, kind in product(("out", "in"), KINDS)
        }
        for user in (source, target)
    )
    found = {f"triangles_{a}_{b}": len(first[a] & second[b]) for a, b in product(first, second)}
    return found | {"common_neighbours": len(set().union(*first.values()) & set().union(*second.values()))}


def peers(edges, source, target, order, most):
    def sample(user, wanted):
        stating = [other for other, weight in edges_of(edges, user, "in").items() if sign(weight) == wanted]
        return sorted(stating, key=lambda other: order[other, user])[:most]

    own, found = edges_of(edges, source, "out"), {}
    for kind, wanted in KINDS.items():
        sums = dict.fromkeys(("users", "likeness", "closeness", "agreement", "opposition", "alliance"), 0)
        for peer in sample(target, wanted):
            theirs = edges_of(edges, peer, "out")
            both = [(sign(own[t]), sign(theirs[t])) for t in own if t in theirs and peer in sample(t, sign(theirs[t]))]
            opposed, likeness = sum(a != b for a, b in both), len(both) / sqrt((len(own) + 1) * len(theirs))
            sums["users"] += bool(both)
            sums["likeness"] += likeness
            sums["closeness"] += 10 * likeness**2
            sums["agreement"] += max(len(both) - 2 * opposed, 0) / (len(both) + 3)
            sums["opposition"] += opposed / (len(both) + 3)
            sums["alliance"] += both.count((-1, -1)) / (len(both) + 3)
        found |= {f"peers_{kind}_{name}": total for name, total in sums.items()}
    return found


def auc(rows):
    """Rows are (sign, score or None)."""
    trust, distrust = ([score or 0 for true, score in rows if true == wanted] for wanted in (1, -1))
    return mean((a > b) + (a == b) / 2 for a, b in product(trust, distrust))


def metrics(rows):
    guesses = [(true, -1 if (score or 0) < 0 else 1) for true, score in rows]

    def f1(wanted):
        hits = guesses.count((wanted, wanted))
        if not hits:
            return 0
        precision, recall = (hits / sum(row[side] == wanted for row in guesses) for side in (1, 0))
        return 2 * precision * recall / (precision + recall)

    right = [true == guess for true, guess in guesses]
    return {
        "auc": auc(rows),
        "macro_f1": (f1(1) + f1(-1)) / 2,
        "accuracy": mean(right),
        "coverage": mean(score is not None for _, score in rows),
        "covered_accuracy": mean(hit for hit, (_, score) in zip(right, rows, strict=True) if score is not None),
    }
