"""A predictor's expression, tied to a network and ready to share a SELECT with others."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

NETWORK_COLUMNS = frozenset({"trust", "distrust", "hops"})
RATER_COLUMNS = NETWORK_COLUMNS | {"rating", "deviation", "similarity", "earned_trust", "rater_key"}
TARGET_COLUMNS = frozenset({"user_mean", "item_mean", "global_mean", "user_ratings", "item_ratings"})
# Which raters can change a formula's value. Where it names some, the others may be skipped.
RATER_SETS = ("all", "linked", "similar", "linked or similar")

_NAME = re.compile(r"'[^']*'|\b[a-z_]\w*", re.IGNORECASE)
_COMMENT = re.compile(r"('[^']*')|--[^\n]*|/\*.*?\*/", re.DOTALL)
_COUNT_ALL = re.compile(r"\bcount\s*\(\s*(\*|1)?\s*\)", re.IGNORECASE)
_TOKEN = re.compile(r"'[^']*'|\w+|.", re.DOTALL)
_WITHIN_GROUP = re.compile(r"\s*within\s+group\s*(?=\()", re.IGNORECASE)
_FILTER = re.compile(r"\s*filter\s*(\()\s*(where\b)?", re.IGNORECASE)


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
    def words(self) -> frozenset[str]:
        return frozenset(name.lower() for name in _NAME.findall(self.code))

    @property
    def uses(self) -> frozenset[str]:
        """The evidence that it names."""
        return self.words & (RATER_COLUMNS | TARGET_COLUMNS)

    @property
    def over_raters(self) -> bool:
        return bool(self.uses & RATER_COLUMNS)

    def expression(self, constants: dict[str, str]) -> str:
        """With `trust` renamed to this network's column, and the constants filled in."""
        names = {name: f"{self.network}_{name}" for name in NETWORK_COLUMNS if self.network} | constants
        return _NAME.sub(lambda found: names.get(found[0].lower(), found[0]), self.code)

    def of_one_rater(self) -> "Formula":
        """The aggregate that, over one rater, has this plain expression's value."""
        return replace(self, text=f"max({self.code}) filter (where rating is not null)")

    def skipping_empty_row(self, aggregates: Collection[str]) -> "Formula":
        """Most aggregates skip a target's empty row by themselves, but avg(if(rating > 3, 1, 0)) would count it."""
        code = self.code
        for call in reversed(list(_NAME.finditer(code))):
            if call[0].lower() not in aggregates or not code[call.end() :].lstrip().startswith("("):
                continue
            end = _after_brackets(code, call.end())
            if ordering := _WITHIN_GROUP.match(code, end):
                end = _after_brackets(code, ordering.end())
            condition, rest = "rating is not null", end
            if own := _FILTER.match(code, end):
                rest = _after_brackets(code, own.start(1))
                condition += f" and ({code[own.end() : rest]}"
            code = f"{code[:end]} filter (where {condition}){code[rest:]}"
        return replace(self, text=code)


def _after_brackets(code: str, start: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(code, start):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if token[0] == ")" and not depth:
            return token.end()
    return len(code)
