"""The options of the load stage, and what they ask of the reader."""

import codecs
import math
import re
from dataclasses import dataclass
from typing import Any

from ...core.errors import TrustrecError, unknown
from ..reading import Published
from ..reading.layout import SEPARATORS

EXTENDED_EDGES = Published("source,target,weight,time", fields=4)
LAYOUTS = {
    "epinions-extended": {
        "ratings": Published("item,user,rating,-,time", fields=6, misprint=(6, 5), scale=(1, 5)),
        "trust": EXTENDED_EDGES,
        "distrust": EXTENDED_EDGES,
    }
}


@dataclass(frozen=True)
class LoadOptions:
    ratings_columns: str | None = None
    trust_columns: str | None = None
    distrust_columns: str | None = None
    # A file in an archive, a sheet, a MATLAB variable, or a database's table or query.
    ratings_from: str | None = None
    trust_from: str | None = None
    distrust_from: str | None = None
    scale: str | tuple[float, float] | None = None
    step: float | None = None
    layout: str | None = None
    separator: str | None = None
    encoding: str | None = None
    time_format: str | None = None
    append: bool = False
    skip_bad_rows: bool = False
    allow_unrelated: bool = False
    generated: bool = False

    def check(self, given: list[str]) -> None:
        """`given` holds those of `ratings`, `trust` and `distrust` that are to be loaded."""
        if not given:
            raise TrustrecError("There is nothing to load. Pass --ratings, --trust or --distrust.")
        owners = {f"{name}_{kind}": name for name in ("ratings", "trust", "distrust") for kind in ("columns", "from")}
        for option, owner in (owners | {"scale": "ratings", "step": "ratings"}).items():
            if getattr(self, option) is not None and owner not in given:
                raise TrustrecError(f"--{option.replace('_', '-')} goes with --{owner}. Pass that too.")
        if self.layout is not None and self.layout not in LAYOUTS:
            raise unknown("layout", self.layout, LAYOUTS)
        if self.layout and (self.ratings_columns or self.trust_columns or self.distrust_columns or self.separator):
            raise TrustrecError("--layout fixes the columns and the separator. Leave out one or the other.")
        if self.step is not None and not 0 < self.step < math.inf:
            raise TrustrecError(f"--step is {self.step:g}. Give a positive number, such as 0.5.")
        try:
            "".encode(codecs.lookup(self.encoding or "utf-8").name)
        except LookupError:
            raise unknown("encoding", str(self.encoding), ("utf-8", "utf-16", "cp1252", "cp1251", "cp932")) from None
        if self.time_format is not None:
            _check_time_format(self.time_format)

    @property
    def bounds(self) -> tuple[float, float] | None:
        if self.scale is None:
            return LAYOUTS[self.layout]["ratings"].scale if self.layout else None
        try:
            low, high = map(float, self.scale.split(":") if isinstance(self.scale, str) else self.scale)
        except (TypeError, ValueError):
            low = high = math.nan
        if not -1e15 < low < high < 1e15:
            raise TrustrecError(f"--scale is '{self.scale}'. Give the lowest and the highest rating, as in 1:5.")
        return low, high

    def for_reader(self, name: str) -> dict[str, Any]:
        separator = SEPARATORS.get(self.separator or "", "\t" if self.separator == r"\t" else self.separator)
        if separator is not None and not re.fullmatch(r'[^\w"\r\n\x80-\U0010ffff]{1,3}', separator):
            raise unknown("separator", separator, SEPARATORS)
        return {
            "option": name,
            "columns": getattr(self, f"{name}_columns"),
            "part": getattr(self, f"{name}_from"),
            "separator": separator,
            "encoding": self.encoding,
            "time_format": self.time_format,
            "published": LAYOUTS[self.layout][name] if self.layout else None,
            "skip_bad_rows": self.skip_bad_rows,
            "unguard": True,
        }


def _check_time_format(pattern: str) -> None:
    if not re.search("%[Yy]", pattern) or re.search("%[^YymdbBaAHIMSfpzZj%]|%$", pattern.replace("%%", "")):
        raise TrustrecError(f"--time-format is '{pattern}'. Give a strptime pattern with a year, such as %d/%m/%Y.")
