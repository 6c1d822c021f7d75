"""The metrics of predicted ratings and of top-N lists."""

from math import log2, sqrt

from .arithmetic import at_least, mean, ratio
from .data import by_first


def metrics(rows):
    """Rows are (user, rating, prediction or None), or (user, item, rating, prediction or None)."""
    rows = list(rows)
    by_user = {}
    for user, *_, rating, prediction in rows:
        if prediction is not None:
            by_user.setdefault(user, []).append(prediction - rating)
    errors = [error for own in by_user.values() for error in own]
    return {
        "ratings": len(rows),
        "predicted": len(errors),
        "coverage": ratio(len(errors), len(rows)),
        "mae": mean(map(abs, errors)),
        "rmse": sqrt(mean(error**2 for error in errors)) if errors else None,
        "bias": mean(errors),
        "maue": mean(mean(map(abs, own)) for own in by_user.values()),
        "user_coverage": ratio(len(by_user), len({row[0] for row in rows})),
    }


def list_metrics(lists, hidden, known, scale, n=10):
    """Lists are {user: [item, ...]}, best first. A user with a relevant item and no list scores 0."""
    low, high = scale
    relevant = by_first({pair: r for pair, r in hidden.items() if at_least(r, high - (high - low) / 4)})
    recalls, ndcgs = [], []
    for user, items in relevant.items():
        hits = [rank for rank, item in enumerate(lists.get(user, [])[:n], start=1) if item in items]
        recalls.append(len(hits) / len(items))
        ndcgs.append(gain(hits) / gain(range(1, min(n, len(items)) + 1)))
    listed = {item for items in lists.values() for item in items[:n]}
    catalogue = {item for _, item in known}
    return {
        "recall": mean(recalls),
        "ndcg": mean(ndcgs),
        "catalogue_coverage": ratio(len(listed & catalogue), len(catalogue)),
    }


def gain(ranks):
    return sum(1 / log2(rank + 1) for rank in ranks)
