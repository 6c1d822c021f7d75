"""The mean rating plus shrunken user and item offsets."""

from ...evidence.scoring import Workspace
from .scratch import Scratch

# Users and items are treated alike: a template is written once, for a side and the other one.
SIDES = {"item": "user", "user": "item"}
# An offset is shrunk as if there were this many more ratings, all without any.
SHRINKAGE = {"item": 3, "user": 5}
ROUNDS = 3


class Biases:
    """An inner fold takes the mean and unit from the `whole` of the known ratings, so that all folds measure alike."""

    def __init__(self, workspace: Workspace, known: str, whole: str | None = None) -> None:
        self.scratch = scratch = Scratch(workspace.engine)
        middle = (workspace.dataset.scale_min + workspace.dataset.scale_max) / 2
        scratch.define("moments", known=whole or known, middle=middle)
        scratch.define("scores", known=known)
        for step, (side, other) in enumerate(ROUNDS * [*SIDES.items()]):
            scratch.define("offsets", side=side, other=other, shrinkage=SHRINKAGE[side], first=step == 0)

    def predict(self, targets: str, into: str) -> None:
        self.scratch.engine.define(into, self.scratch.sql("biases", targets=targets))

    def close(self) -> None:
        self.scratch.close()
