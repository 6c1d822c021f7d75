"""The mean rating plus shrunken user and item offsets."""

from ...db.engine import no_rows
from ...db.scope import Scope
from ...db.templates import Relation
from ...evidence.needs import Context
from ..fitting import Model, ModelFit

# Users and items are treated alike: a template is written once, for a side and the other one.
SIDES = {"item": "user", "user": "item"}
# An offset is shrunk as if there were this many more ratings, each of them at the mean.
SHRINKAGE = {"item": 3, "user": 5}
ROUNDS = 3


class Offsets(ModelFit):
    """An inner fold takes the `moments` of all the known ratings, so that all folds measure alike."""

    def __init__(self, scope: Scope, context: Context, moments: str | None = None) -> None:
        super().__init__(scope, context)
        known, middle = context.known.ratings, (context.dataset.scale_min + context.dataset.scale_max) / 2
        self.moments = moments or scope.table("methods/models/moments", known=known, middle=middle)
        self.standard_scores = scope.table("methods/models/standard_scores", known=known, moments=self.moments)
        self.offsets: dict[str, Relation] = {
            side: no_rows(**{f"{side}_key": "integer"}, bias="double") for side in SIDES
        }
        for side, other in ROUNDS * [*SIDES.items()]:
            inputs = {"scores": self.standard_scores, "others": self.offsets[other], "side": side, "other": other}
            scope.drop(self.offsets[side])
            self.offsets[side] = scope.table("methods/models/offsets", shrinkage=SHRINKAGE[side], **inputs)

    def predictions(self, scope: Scope, context: Context, targets: Relation) -> str:
        offsets = {"users": self.offsets["user"], "items": self.offsets["item"]}
        return scope.table("methods/models/biases", targets=targets, moments=self.moments, **offsets)


class Biases(Model):
    def fit(self, scope: Scope, context: Context) -> Offsets:
        return Offsets(scope, context)


METHOD = Biases(
    "biases", "mean + shrunken user offset + shrunken item offset", "the usual baseline of rating prediction"
)
