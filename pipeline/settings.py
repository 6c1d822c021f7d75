"""Typed settings. They are checked here, and so may be rendered into SQL."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Any, cast

from .errors import TrustrecError, unknown

MAX_HORIZON = 10_000
LARGEST = 10**15


@dataclass(frozen=True)
class Settings:
    def _choice(self, name: str, choices: Iterable[str]) -> None:
        if getattr(self, name) not in choices:
            raise unknown(f"--{name} value", str(getattr(self, name)), choices)

    def _number(self, name: str, low: float, high: float = LARGEST, *, whole: bool = False) -> None:
        check_number(name, getattr(self, name), low, high, whole=whole)


def check_number(name: str, value: object, low: float, high: float = LARGEST, *, whole: bool = False) -> None:
    kind = Integral if whole else Real
    if isinstance(value, bool) or not isinstance(value, kind) or not low <= cast(float, value) <= high:
        number = "whole number" if whole else "number"
        raise TrustrecError(f"--{name.replace('_', '-')} must be a {number} from {low:,} to {high:,}, not {value!r}.")


@dataclass(frozen=True)
class NetworkSettings(Settings):
    horizon: int = 2
    decay: str = "linear"
    decay_rate: float = 0.5
    conflicts: str = "any"
    mole_threshold: float = 0.6

    def __post_init__(self) -> None:
        self._number("horizon", 1, MAX_HORIZON, whole=True)
        self._choice("decay", ("linear", "none", "exponential"))
        self._number("decay_rate", 0.001, 1)
        self._choice("conflicts", ("any", "nearest"))
        self._number("mole_threshold", 0, 1)


@dataclass(frozen=True)
class EvidenceSettings(Settings):
    threshold: float = 0.0
    centre: str = "co-rated"
    epsilon: float | None = None
    profile_threshold: float = 0.5

    def __post_init__(self) -> None:
        self._number("threshold", 0, 1)
        self._choice("centre", ("co-rated", "overall"))
        if self.epsilon is not None:
            self._number("epsilon", 0)
        self._number("profile_threshold", 0, 1)


@dataclass(frozen=True)
class SegmentSettings(Settings):
    min_stddev: float = 0.9
    min_disagreement: float = 0.4
    min_ratings: int = 20
    top_connected: int = 1000

    def __post_init__(self) -> None:
        self._number("min_stddev", 0)
        self._number("min_disagreement", 0, 1)
        self._number("min_ratings", 0, whole=True)
        self._number("top_connected", 1, 2**31 - 1, whole=True)


def sort_settings(given: dict[str, Any], *kinds: type[Any]) -> list[dict[str, Any]]:
    """The given values of each kind of settings. None counts as not given; an unknown name is refused."""
    names = [[field.name for field in fields(kind)] for kind in kinds]
    known = [name for group in names for name in group]
    for name in given.keys() - known:
        raise unknown("setting", name, known)
    return [{name: given[name] for name in group if given.get(name) is not None} for group in names]


def horizons(given: int | str | Iterable[int] | None) -> list[Any]:
    """The horizons of a sweep. NetworkSettings checks each; None stands for the stored one."""
    if isinstance(given, str):
        return [int(part) if part.isdecimal() else part for part in name_list(given)] or [None]
    return (list(given) or [None]) if isinstance(given, Iterable) else [given]


def name_list(names: str | Iterable[object] | None) -> list[str]:
    """Names from `a,b` or a list, without blanks or repeats."""
    parts = names.split(",") if isinstance(names, str) else () if names is None else names
    return list(dict.fromkeys(name for part in parts if (name := str(part).strip())))
