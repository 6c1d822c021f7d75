"""Victor's distrust as a debugger: `trust`, less the users whom the source itself distrusts."""

from ..masks import MaskNetwork

NETWORK = MaskNetwork(
    "debugged", "Paths follow trust edges only.", shares_search_of="trust", signs=lambda _: {"trusted": 1, "doubted": 0}
)
