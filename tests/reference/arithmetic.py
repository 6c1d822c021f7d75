"""Means and comparisons. Rounding never decides a comparison with zero or a threshold."""

from math import fsum

TOLERANCE = 1e-9


def above(x, threshold):
    return x > threshold + TOLERANCE


def at_least(x, threshold):
    return x >= threshold - TOLERANCE


def ratio(numerator, denominator):
    return numerator / denominator if above(abs(denominator), 0) else None


def mean(values):
    values = list(values)
    return ratio(fsum(values), len(values))


def weighted_mean(pairs):
    """Of (value, weight) pairs. None where the weights add up to 0."""
    pairs = list(pairs)
    return ratio(fsum(x * v for x, v in pairs), fsum(v for _, v in pairs))
