"""The paired test and the verdicts of a study, read literally."""

import math

from scipy import stats


def paired_test(cases, unit, metric):
    """`cases` is {(user, item): (weight, A's value, B's value)}, and `unit` is 0 for users or 1 for items.

    The difference is worked out again without each unit.
    """
    power = 2 if metric == "rmse" else 1

    def scores(left_out=None):
        rest = [values for pair, values in cases.items() if pair[unit] != left_out]
        return [
            (sum(one[side] ** power for one in rest) / sum(one[0] for one in rest)) ** (1 / power) for side in (1, 2)
        ]

    sizes = {}
    for pair, (weight, _, _) in cases.items():
        sizes[pair[unit]] = sizes.get(pair[unit], 0) + weight
    a, b = scores()
    shifts = [rest_a - rest_b - (a - b) for rest_a, rest_b in map(scores, sizes)]
    error = math.sqrt((len(sizes) - 1) / len(sizes) * sum(shift**2 for shift in shifts))
    t = stats.t(max(1, sum(sizes.values()) ** 2 / sum(size**2 for size in sizes.values()) - 1))
    return {
        "users": len(sizes),
        f"{metric}_a": a,
        f"{metric}_b": b,
        "difference": a - b,
        "low": a - b - t.ppf(0.975) * error,
        "high": a - b + t.ppf(0.975) * error,
        "p_value": 2 * t.sf(abs(a - b) / error) if error else 1,
    }
