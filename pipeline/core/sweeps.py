"""A sweep: every combination of the settings and parameters that are given several values."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import fields
from itertools import product
from numbers import Real
from typing import Any

from .errors import TrustrecError
from .settings import EvidenceSettings, NetworkSettings, Repeated, name_list
from .terms import option

SWEEPABLE = {one.name: one.metadata["type"] for kind in (NetworkSettings, EvidenceSettings) for one in fields(kind)}


def sweep(given: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Each has one value for a setting, and under `params` one for each parameter of a user's own predictors."""
    choices = {name: _values(value, SWEEPABLE[name]) if name in SWEEPABLE else [value] for name, value in given.items()}
    return _combinations(choices | {"params": _combinations(_params(given.get("params")))})


def varying(choices: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Of each choice, the settings and parameters that are not the same in all."""
    flat = [{name: choice[name] for name in choice if name in SWEEPABLE} | choice["params"] for choice in choices]
    return [{name: value for name, value in one.items() if any(value != other[name] for other in flat)} for one in flat]


def single(given: Mapping[str, Any], call: str) -> tuple[dict[str, Any], dict[str, float]]:
    """The settings and the parameters of a call that makes no sweep."""
    first, *others = sweep(given)
    for name in (name for other in others for name in first if first[name] != other[name]):
        raise TrustrecError(f"{call} takes one {option(name)}. Run it once for each.")
    return first, first.pop("params")


def _params(given: Any) -> dict[str, list[float]]:
    """From a mapping, or from texts such as shrink=1,5."""
    if not isinstance(given, Mapping):
        texts, given = [given] if isinstance(given, str) else given or (), {}
        for name, _, text in (str(text).partition("=") for text in texts):
            given[name.strip()] = Repeated((*given.get(name.strip(), ()), text))
    params = {name: _values(value, float) for name, value in given.items()}
    for name, values in params.items():
        if not all(isinstance(value, Real) and math.isfinite(value) for value in values):
            example = option("params", "shrink=1,5")
            raise TrustrecError(f"The parameter '{name}' needs one or more numbers, as in {example}.")
    return {name: [float(value) for value in values] for name, values in params.items()}


def _values(given: Any, kind: type) -> list[Any]:
    """None stands for the default. Text that is no number stays as it is, for the setting's own check to refuse."""
    if isinstance(given, str | Repeated):
        given = name_list(given)
        for place, text in enumerate(given):
            with suppress(ValueError):
                given[place] = kind(text)
    values = list(given) if isinstance(given, Iterable) else [given]
    return [value for place, value in enumerate(values) if value not in values[:place]] or [None]


def _combinations(choices: Mapping[str, list[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(choices, values, strict=True)) for values in product(*choices.values())]
