"""A predictor's expression, tied to a network and ready to share a SELECT with others."""

import re
from dataclasses import dataclass

NETWORK_COLUMNS = frozenset({"trust", "distrust", "hops"})
RATER_COLUMNS = NETWORK_COLUMNS | {"rating", "deviation", "similarity", "earned_trust", "rater_key"}
TARGET_COLUMNS = frozenset({"user_mean", "item_mean", "global_mean", "user_ratings", "item_ratings"})
# Which raters can change a formula's value. Where it names some, the others may be skipped.
RATER_SETS = ("all", "linked", "similar", "linked or similar")

_NAME = re.compile(r"'[^']*'|\b[a-z_]\w*", re.IGNORECASE)
_COMMENT = re.compile(r"('[^']*')|--[^\n]*|/\*.*?\*/", re.DOTALL)
_COUNT_ALL = re.compile(r"\bcount\s*\(\s*(\*|1)?\s*\)", re.IGNORECASE)


@dataclass(frozen=True)
class Formula:
    """An expression over a target's other raters, or over the target alone."""

    text: str
    network: str | None = None
    raters: str = "all"

    @property
    def code(self) -> str:
        # A target without raters has one empty row, which must not be counted.
        return _COUNT_ALL.sub("count(rating)", _COMMENT.sub(r"\1", self.text)).strip().rstrip(";")

    @property
    def uses(self) -> frozenset[str]:
        """The evidence that it names."""
        return frozenset(name.lower() for name in _NAME.findall(self.code)) & (RATER_COLUMNS | TARGET_COLUMNS)

    @property
    def over_raters(self) -> bool:
        return bool(self.uses & RATER_COLUMNS)

    def expression(self, constants: dict[str, str]) -> str:
        """With `trust` renamed to this network's column, and the constants filled in."""
        names = {name: f"{self.network}_{name}" for name in NETWORK_COLUMNS} | constants
        return _NAME.sub(lambda found: names.get(found[0].lower(), found[0]), self.code)
