"""Predictors that are fitted to the known ratings before they predict."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from ..scoring import Workspace


class Fitted(Protocol):
    def predict(self, targets: str, into: str) -> None:
        """Defines the scratch table `into`: (user_key, item_key, prediction) for each of the targets."""


@dataclass(frozen=True)
class Model:
    formula: str
    source: str
    networks: tuple[str, ...]
    fit: Callable[[Workspace, str, str | None], Fitted]  # takes the known relation and the network


MODELS: dict[str, Model] = {}
