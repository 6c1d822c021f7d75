"""Ziegler and Lausen's Appleseed: the source's energy spreads along the edges, and a user's weight is what arrived."""

from ..graded import GradedNetwork

NETWORK = GradedNetwork(
    "appleseed",
    "Energy of either sign adds up over all paths, and only users nearer than the horizon pass it on.",
    has_distrust=True,
    has_shortest_paths=False,
)
