"""Guha, Kumar, Raghavan and Tomkins: belief spreads along and against trust edges, and distrust goes one step."""

from ..graded import GradedNetwork

NETWORK = GradedNetwork(
    "guha",
    "Belief also spreads against the edges' direction, and on a large graph only the strongest weights are kept.",
    has_distrust=True,
    built_with=("horizon", "decay_rate", "keep"),
    has_shortest_paths=False,
    work_per_row=30,
)
