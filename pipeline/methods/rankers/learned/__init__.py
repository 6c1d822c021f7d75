"""Items by a fitted weighting of evidence from co-raters, similar items, factors, popularity and the network."""

from .fit import Learned

METHOD = Learned(
    "learned",
    "fitted weights on co-raters, similar items, factors, popularity and the network",
    "ranker: the default of recommend, once fitted",
    "optionally",
)
