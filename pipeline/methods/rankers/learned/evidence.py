"""The pieces of evidence for a user and an item. sql/methods/rankers/learned/pieces.sql works them out."""

from typing import NamedTuple


class Evidence(NamedTuple):
    part: str  # what an explanation calls its sources
    rough: float  # its weight in the rough score that picks the candidates


EVIDENCE = {
    "co_raters": Evidence("co-rater", 1),
    "likeness": Evidence("liked item", 2),
    "share": Evidence("liked item", 3),
    "share_back": Evidence("liked item", 1),
    "like_rare": Evidence("liked item", 0),
    "like_favourites": Evidence("liked item", 0),
    "like_recent": Evidence("liked item", 2),
    "like_disliked": Evidence("disliked item", 0),
    "trusted": Evidence("trusted", 0.25),
    "circles": Evidence("followers of trusted", 1),
    "trusted_further": Evidence("trusted through others", 0.125),
    "distrusted_further": Evidence("distrusted through others", 0),
    "blocked": Evidence("blocked", 0),
}
