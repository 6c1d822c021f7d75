"""A literal, slow reading of the methods' definitions in plain Python, as the oracle for the SQL.

It shares no code with the product. Ratings are {(user, item): value}, edges {(source, target): weight},
a network {(source, target): (hops, weight)} and a scale (lowest, highest).
"""

from .data import resolve_edges, resolve_ratings, scale_of, step_of
from .examples import WORKED_EXAMPLES
from .networks import DECAYS, NETWORKS, conflicts, network
from .predictors import PREDICTORS, leave_one_out, pearson, predict, predict_many, profile_trust
from .scores import list_metrics, metrics
from .segments import SEGMENTS, disagreement, segment

__all__ = [
    "DECAYS",
    "NETWORKS",
    "PREDICTORS",
    "SEGMENTS",
    "WORKED_EXAMPLES",
    "conflicts",
    "disagreement",
    "leave_one_out",
    "list_metrics",
    "metrics",
    "network",
    "pearson",
    "predict",
    "predict_many",
    "profile_trust",
    "resolve_edges",
    "resolve_ratings",
    "scale_of",
    "segment",
    "step_of",
]
