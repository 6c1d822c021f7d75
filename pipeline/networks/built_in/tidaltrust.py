"""Golbeck's TidalTrust: values flow back from the target along the strongest shortest paths."""

from ..weighted import WeightedNetwork

NETWORK = WeightedNetwork("tidaltrust", "Paths follow trust edges only.")
