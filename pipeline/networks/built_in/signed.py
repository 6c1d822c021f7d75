"""Nalluri's propagation: trust edges, and one last distrust edge. Users reached by both are dropped."""

from ...core.settings import NetworkSettings
from ..masks import MaskNetwork


def _signs(settings: NetworkSettings) -> dict[str, int]:
    return {"trusted": 1, "doubted": int(settings.conflicts == "nearest"), "distrusted": -1, "conflicted": 0}


NETWORK = MaskNetwork(
    "signed",
    "Paths end at a user who is distrusted, or both trusted and distrusted at the same distance.",
    has_distrust=True,
    signs=_signs,
    reuses_trust=True,
)
