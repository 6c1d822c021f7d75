"""Massa's propagation: breadth-first along trust edges. Distrust is ignored."""

from ..masks import MaskNetwork

NETWORK = MaskNetwork("trust", "Paths follow trust edges only.", signs=lambda _: {"trusted": 1, "doubted": 1})
