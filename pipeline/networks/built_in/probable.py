"""Edges hold by chance, and independently, so more paths give more belief."""

from ..graded import GradedNetwork

NETWORK = GradedNetwork(
    "probable",
    "All shortest paths through believed users count, and trust and distrust can cancel.",
    has_distrust=True,
    built_with=("horizon", "decay_rate"),
    has_shortest_paths=False,
)
