"""Massa's MoleTrust: a user's score is the mean of its incoming edges, weighted by the scores of their sources."""

from ..graded import GradedNetwork

NETWORK = GradedNetwork(
    "moletrust",
    "Only a shortest path counts, through users whose score reaches the mole threshold.",
    built_with=("horizon", "mole_threshold"),
    passes_on_from="mole_threshold",
)
