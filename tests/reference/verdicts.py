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


def clear(p_values):
    """Holm's steps: the names whose test passes, before the first that does not."""
    passed = set()
    for name in sorted(p_values, key=p_values.get):
        if p_values[name] >= 0.05 / (len(p_values) - len(passed)):
            break
        passed.add(name)
    return passed


def verdicts(cases):
    """`cases` is {name: {"units", "gain", "mae", "leads"}}. A test is (improvement, its upper end, p-value)."""
    told = {name: case for name, case in cases.items() if case["units"] >= 10}
    gains = clear({name: case["gain"][2] for name, case in told.items()})
    maes = clear({name: case["mae"][2] if case["mae"] else 1 for name, case in told.items()})
    ahead = {name for name, case in told.items() if case["leads"] and all(lead[0] > 0 for lead in case["leads"])}
    leads = clear({name: max(lead[2] for lead in told[name]["leads"]) if name in ahead else 1 for name in told})

    def verdict(name, case):
        gain = case["gain"][0]
        beats = name in gains and gain > 0
        rows = {
            "cannot tell": name not in told,
            "mixed": name in gains and name in maes and (gain > 0) != (case["mae"][0] > 0),
            "hurts": name in gains and gain < 0,
            "helps": beats and name in leads,
            "degrees only": beats and case["leads"] and max(lead[1] for lead in case["leads"]) < gain / 2,
            "gain, cause unclear": beats,
            "no clear effect": True,
        }
        return next(verdict for verdict, matches in rows.items() if matches)

    return {name: verdict(name, case) for name, case in cases.items()}
