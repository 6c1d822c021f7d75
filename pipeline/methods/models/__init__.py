"""Predictors that are fitted to the known ratings before they predict."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from ...evidence.scoring import Workspace
from ...networks.building import NETWORKS
from .biases import Biases
from .blend import Blend


class Fitted(Protocol):
    def predict(self, targets: str, into: str) -> None:
        """Defines the scratch table `into`: (user_key, item_key, prediction) for each of the targets."""

    def close(self) -> None:
        """Frees the scratch tables behind the fit."""


@dataclass(frozen=True)
class Model:
    formula: str
    source: str
    networks: tuple[str, ...]
    fit: Callable[[Workspace, str, str | None], Fitted]  # takes the known relation and the network


MODELS = {
    "biases": Model(
        "mean + shrunken user offset + shrunken item offset",
        "the usual baseline of rating prediction",
        (),
        lambda workspace, known, _network: Biases(workspace, known),
    ),
    "blend": Model("biases + ridge regression over evidence", "fitted on inner folds", NETWORKS, Blend),
}
