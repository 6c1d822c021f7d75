"""Golbeck's TidalTrust: values flow back from the target along the strongest shortest paths."""

from ..graded import GradedNetwork

NETWORK = GradedNetwork("tidaltrust", "Paths follow trust edges only.")
