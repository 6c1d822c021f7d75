"""The mean rating plus shrunken user and item offsets."""

from ...db import Relation, Scope, no_rows
from ...evidence.formula import Formula
from ...evidence.needs import Context
from ..model import Model, PredictingFit

# Users and items are treated alike: a template is written once, for a side and the other one.
SIDES = {"item": "user", "user": "item"}
# An offset is shrunk as if there were this many more ratings, each of them at the mean.
SHRINKAGE = {"item": 3, "user": 5}
ROUNDS = 3


class Biases(PredictingFit):
    """An inner fold takes the `moments` of all the known ratings, so that all folds measure alike."""

    def __init__(self, scope: Scope, context: Context, moments: Relation | None = None) -> None:
        known, middle = context.known.ratings, (context.dataset.scale_min + context.dataset.scale_max) / 2
        self.moments = moments or scope.table("methods/models/biases/moments", known=known, middle=middle)
        self.scores = scope.table("methods/models/biases/standard_scores", known=known, moments=self.moments)
        self.offsets: dict[str, Relation] = {"users": no_rows(user_key="integer", bias="double")}
        for side, other in ROUNDS * [*SIDES.items()]:
            inputs = {"scores": self.scores, "others": self.offsets[f"{other}s"], "side": side, "other": other}
            self.offsets[f"{side}s"] = scope.table("methods/models/biases/offsets", shrinkage=SHRINKAGE[side], **inputs)

    def formula(self, scope: Scope, context: Context, targets: Relation) -> Formula:
        predictions = scope.table(
            "methods/models/biases/predictions", targets=targets, moments=self.moments, **self.offsets
        )
        return Formula("given", given=predictions)


METHOD = Model(
    "biases",
    "mean + shrunken user offset + shrunken item offset",
    "the usual baseline of rating prediction",
    learn=lambda scope, context, *_: Biases(scope, context),
)
