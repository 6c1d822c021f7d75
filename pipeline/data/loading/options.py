"""The options of the load stage, and what they ask of the reader."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from ...core import TrustrecError, option, refuse_options, unknown
from ..reading import DISTRUST, EVENTS, ITEMS, RATINGS, SEPARATORS, TRUST, Published, Shape
from .state import State

SHAPES = {"ratings": RATINGS, "events": EVENTS, "trust": TRUST, "distrust": DISTRUST, "items": ITEMS}
# One value for all the tables of an input, or one for each.
type PerTable = str | Sequence[str | None] | None
# Codes that DuckDB reads as Python does, with a year among them.
TIME_FORMAT = "(?=.*%[Yy])([^%]|%[YymdbBaAHIMSfpzZj%])*"

EXTENDED_EDGES = Published("source,target,weight,time", fields=4)
LAYOUTS = {
    "epinions-extended": {
        "ratings": Published("item,user,rating,-,time", fields=6, misprint=(6, 5), scale=(1, 5)),
        "trust": EXTENDED_EDGES,
        "distrust": EXTENDED_EDGES,
    }
}


def several(given: object) -> list[Any]:
    """One value or a list of them, as a list."""
    if given is None:
        return []
    return list(given) if isinstance(given, list | tuple) else [given]


@dataclass(frozen=True)
class LoadOptions:
    ratings_columns: PerTable = None
    events_columns: PerTable = None
    trust_columns: PerTable = None
    distrust_columns: PerTable = None
    items_columns: PerTable = None
    # A file in an archive, a sheet, a MATLAB variable, a database's table, or a query.
    ratings_from: PerTable = None
    events_from: PerTable = None
    trust_from: PerTable = None
    distrust_from: PerTable = None
    items_from: PerTable = None
    scale: str | tuple[float, float] | None = None
    step: float | None = None
    layout: str | None = None
    separator: str | None = None
    encoding: str | None = None
    time_format: str | None = None
    mutual: bool = False
    directed: bool = False
    append: bool = False
    remove: bool = False
    skip_bad_rows: bool = False
    allow_unrelated: bool = False
    generated: bool = False

    def check(self, tables: Mapping[str, int]) -> None:
        """`tables` says how many were given for each input that is to be loaded."""
        if not tables:
            raise TrustrecError(f"There is nothing to load. Pass one of {', '.join(map(option, SHAPES))}.")
        if "ratings" in tables and "events" in tables:
            raise TrustrecError(f"A database holds {option('ratings')} or {option('events')}. Pass one of the two.")
        if self.remove:
            refuse_options(
                f"{option('remove')} only takes pairs out", append=self.append, scale=self.scale, step=self.step
            )
        if self.mutual and self.directed:
            raise TrustrecError(
                f"{option('mutual')} and {option('directed')} contradict each other. Pass one of the two."
            )
        per_table = {f"{name}_{kind}": name for name in SHAPES for kind in ("columns", "from")}
        owners = per_table | {"scale": "ratings", "step": "ratings", "mutual": "trust"}
        for name, owner in owners.items():
            value = getattr(self, name)
            if value is not None and value is not False and value != [] and owner not in tables:
                raise TrustrecError(f"{option(name)} goes with {option(owner)}. Pass that too, or leave it out.")
            if name in per_table and len(several(value)) not in (0, 1, tables.get(owner)):
                raise TrustrecError(
                    f"{option(name)} is given {len(several(value))} times, for {tables[owner]} of {option(owner)}. "
                    "Give it once for all, or once for each."
                )
        if self.layout is not None and self.layout not in LAYOUTS:
            raise unknown("layout", self.layout, LAYOUTS)
        if self.layout and "events" in tables:
            raise TrustrecError(f"{option('layout', self.layout)} holds ratings. Load them with {option('ratings')}.")
        if self.layout and (self.ratings_columns or self.trust_columns or self.distrust_columns or self.separator):
            raise TrustrecError(f"{option('layout')} fixes the columns and the separator. Leave out one or the other.")
        if self.step is not None and not 0 < self.step < math.inf:
            raise TrustrecError(f"{option('step')} is {self.step:g}. Give a positive number, such as 0.5.")
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError:
            raise unknown("encoding", str(self.encoding), ("utf-8", "utf-16", "cp1252", "cp1251", "cp932")) from None
        if self.time_format is not None and not re.fullmatch(TIME_FORMAT, self.time_format):
            raise TrustrecError(
                f"{option('time_format')} is '{self.time_format}'. "
                "Give a strptime pattern with a year, such as %d/%m/%Y."
            )

    def with_earlier_scale(self, state: State) -> Self:
        """A scale or step that was given for the stored rows holds for appended ones too."""
        if not self.append:
            return self
        bounds = (state.scale_min, state.scale_max) if state.scale_given else None
        step = state.scale_step if state.step_given else None
        return replace(self, scale=self.bounds or bounds, step=self.step or step)

    @property
    def bounds(self) -> tuple[float, float] | None:
        if self.scale is None:
            return LAYOUTS[self.layout]["ratings"].scale if self.layout else None
        try:
            low, high = map(float, self.scale.split(":") if isinstance(self.scale, str) else self.scale)
        except TypeError, ValueError:
            low = high = math.nan
        if not -1e15 < low < high < 1e15:
            raise TrustrecError(
                f"{option('scale')} is '{self.scale}'. Give the lowest and the highest rating, as in 1:5."
            )
        return low, high

    def for_reader(self, name: str, place: int) -> dict[str, Any]:
        """The reader's options for the table at this place among those of an input."""
        separator = SEPARATORS.get(self.separator or "", "\t" if self.separator == r"\t" else self.separator)
        if separator is not None and not re.fullmatch(r'[^\w"\r\n\x80-\U0010ffff]{1,3}', separator):
            raise unknown("separator", separator, SEPARATORS)
        shape, columns = SHAPES[name], self._per_table(name, "columns", place)
        if only_ids := self.remove or name == "items":
            shape = Shape("pairs" if len(shape.ids) > 1 else shape.noun, tuple(shape.ids), foreign=shape.foreign)
            if stated := self.columns_of(name, place):
                others = {"title", *(role.word for role in SHAPES[name].roles if not role.is_id)}
                columns = ",".join(f"{word}={column}" for word, column in stated.items() if word not in others)
        return {
            "option": name,
            "shape": shape,
            "keep_others": only_ids,
            "columns": columns or None,
            "part": self._per_table(name, "from", place),
            "scale": self.bounds if name == "ratings" else None,
            "allow_empty": self.append or self.remove or name == "distrust",
            "allow_no_values": name == "ratings",
            "separator": separator,
            "encoding": self.encoding,
            "time_format": self.time_format,
            "published": LAYOUTS[self.layout].get(name) if self.layout else None,
            "skip_bad_rows": self.skip_bad_rows,
        }

    def columns_of(self, name: str, place: int) -> dict[str, str]:
        """The columns that were given as `role=column`. Those of items may also be given as `id,title`."""
        entries = [entry.strip() for entry in (self._per_table(name, "columns", place) or "").split(",")]
        if all("=" in entry for entry in entries):
            return {word.strip(): column.strip() for word, _, column in (entry.partition("=") for entry in entries)}
        return dict(zip(("item", "title"), entries, strict=False)) if name == "items" and any(entries) else {}

    def _per_table(self, name: str, kind: str, place: int) -> str | None:
        values = several(getattr(self, f"{name}_{kind}")) or [None]
        return values[place % len(values)] or None
