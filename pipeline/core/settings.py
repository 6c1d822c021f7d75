"""The settings of networks, evidence and segments. They are checked here, and so may be rendered into SQL.

A new field is all that a new setting needs: the command line, the Python API and the stored runs follow from it.
"""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields
from numbers import Integral, Real
from pathlib import Path
from typing import Any, cast

from .errors import TrustrecError, unknown
from .terms import option

type Names = str | Iterable[str]  # "a,b" or ["a", "b"]
LARGEST = 10**15


def choice(default: str, *others: str, help: str) -> Any:
    return field(default=default, metadata={"help": help, "type": str, "choices": (default, *others)})


def number(default: float | None, low: float, high: float = LARGEST, *, help: str, in_formulas: bool = False) -> Any:
    """A whole default makes a setting of whole numbers. A predictor can use one that is `in_formulas` as a column."""
    kind = int if isinstance(default, int) else float
    return field(
        default=default, metadata={"help": help, "type": kind, "range": (low, high), "in_formulas": in_formulas}
    )


@dataclass(frozen=True)
class Settings:
    def __post_init__(self) -> None:
        for setting in fields(self):
            value, rules = getattr(self, setting.name), setting.metadata
            if value is None and setting.default is None:
                continue
            if "range" in rules:
                check_number(setting.name, value, *rules["range"], whole=rules["type"] is int)
            elif value not in rules["choices"]:
                raise unknown(f"{option(setting.name)} value", str(value), rules["choices"])
            object.__setattr__(self, setting.name, rules["type"](value))  # a NumPy number becomes a plain one


@dataclass(frozen=True)
class NetworkSettings(Settings):
    horizon: int = number(2, 1, 10_000, help="The most hops to follow.")
    decay: str = choice("linear", "none", "exponential", help="How weight falls with hops.")
    decay_rate: float = number(0.5, 0.001, 1, help="The factor per hop of the exponential decay, probable and guha.")
    conflicts: str = choice("any", "nearest", help="Which conflicts drop a user from signed.")
    mole_threshold: float = number(0.6, 0, 1, help="The score that passes trust on in moletrust.")
    keep: int = number(200, 1, 2**31 - 1, help="The beliefs and results that guha keeps per source, on a large graph.")


@dataclass(frozen=True)
class EvidenceSettings(Settings):
    threshold: float = number(0.0, 0, 1, help="Trust up to this counts as 0.")
    centre: str = choice("co-rated", "overall", help="The means in Pearson's correlation.")
    epsilon: float | None = number(None, 0, help="How near a rater must be to earn trust (default: range / 5).")
    profile_threshold: float = number(
        0.5, 0, 1, help="The earned trust that profile_filtered_cf asks for.", in_formulas=True
    )

    @property
    def in_formulas(self) -> dict[str, float]:
        return {one.name: getattr(self, one.name) for one in fields(self) if one.metadata.get("in_formulas")}


@dataclass(frozen=True)
class SegmentSettings(Settings):
    min_stddev: float = number(0.9, 0, help="A controversial item's least standard deviation.")
    min_disagreement: float = number(0.4, 0, 1, help="A controversial item's least disagreement.")
    min_ratings: int = number(20, 0, help="A controversial item's fewest ratings.")
    top_connected: int = number(1000, 1, 2**31 - 1, help="The most users in the segment top_connected.")


class Repeated(tuple[Any, ...]):
    """The values of an option that may be given several times, where a plain list would be taken for one value."""


def values(*groups: Settings) -> dict[str, Any]:
    return {name: value for group in groups for name, value in asdict(group).items()}


def check_number(name: str, value: object, low: float, high: float = LARGEST, *, whole: bool = False) -> None:
    kind = Integral if whole else Real
    if isinstance(value, bool) or not isinstance(value, kind) or not low <= cast(float, value) <= high:
        noun = "whole number" if whole else "number"
        raise TrustrecError(f"{option(name)} must be a {noun} from {low:,} to {high:,}, not {value!r}.")


def sort_settings(given: dict[str, Any], *kinds: type[Any]) -> list[dict[str, Any]]:
    """The given values of each kind of settings. None counts as not given; an unknown name is refused."""
    names = [[setting.name for setting in fields(kind)] for kind in kinds]
    known = [name for group in names for name in group]
    for name in given.keys() - known:
        raise unknown("setting", name, known)
    return [{name: given[name] for name in group if given.get(name) is not None} for group in names]


def name_list(names: str | Path | Iterable[object] | None) -> list[str]:
    """Names from `a,b`, from several of those or from a list, without blanks or repeats."""
    names = ",".join(names) if isinstance(names, Repeated) else names
    names = [names] if isinstance(names, Path) else names
    parts = names.split(",") if isinstance(names, str) else () if names is None else names
    return list(dict.fromkeys(name for part in parts if (name := str(part).strip())))
