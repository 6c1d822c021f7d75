"""A run that hides ratings, predicts them, and stores the errors."""

from collections.abc import Iterator

from ..core import note
from ..data.splits import Fold
from ..db import Relation, Scope, no_rows, rows_of, sql
from ..evidence.needs import Context, Needs
from ..methods.line_up import LineUp
from .runs import Candidate, Run, Setup

SUMS_AT_A_TIME = 6_000_000  # users' errors are pooled in slices of about this many sums


def score_ratings(scope: Scope, setup: Setup, candidate: Candidate) -> int:
    """Returns the run's id."""
    run, line_up = Run(scope, setup, candidate), candidate.line_up
    errors = Errors(scope, run.id, line_up, len(setup.split.folds))
    for fold, inner, context in run.folds:
        for batch in predict_fold(inner, setup, fold, context, line_up):
            predictions = inner.table(rows_of(batch))
            if setup.keep:
                shape = {"run_id": run.id, "fold": fold.number, "methods": len(line_up.methods)}
                scope.engine.append(
                    "_store.predictions", sql("evaluate/ratings/stored", predictions=predictions, **shape)
                )
            errors.add(predictions, fold.number)
            inner.drop(predictions)
    errors.store()
    return run.finish()


def predict_fold(scope: Scope, setup: Setup, fold: Fold, context: Context, line_up: LineUp) -> Iterator[Relation]:
    """Fits the methods, and yields their predictions of the hidden ratings in batches."""
    targets, folds, formulas = setup.segments.targets(scope, fold), len(setup.split.folds), []
    for method in line_up.methods:
        with Scope(scope.engine) as fitting:
            formulas.append(method.fit(fitting, context).formula(scope, context, targets))
    needs = Needs(tuple(formulas), setup.split.leave_one_out)
    title = f"Fold {fold.number + 1} of {folds}: predicting" if folds > 1 else "Predicting"
    rounds = 0 if fold.number else folds
    return line_up.predictions(context, needs, targets, ("hidden_rating", "segments"), title, rounds)


class Errors:
    """Sums the errors of a run, a batch of whole users at a time."""

    def __init__(self, scope: Scope, run_id: int, line_up: LineUp, folds: int) -> None:
        self._scope, self._has_fallback, self._folds = scope, line_up.fallback is not None, folds
        self._shape = {"run_id": run_id, "methods": len(line_up.methods)}
        self._totals: str | None = None
        self._filled: str | None = None
        self._users: str | None = None  # the sums of the users who may still come up in another fold
        self._user_means: str | None = None

    def add(self, predictions: str, fold: int) -> None:
        scope, shape = self._scope, self._shape
        errors = sql("evaluate/ratings/errors", predictions=predictions, **shape)
        self._totals = scope.gather(self._totals, "evaluate/ratings/totals", errors=errors, fold=fold, **shape)
        if self._has_fallback:
            self._filled = scope.gather(self._filled, "evaluate/ratings/filled", predictions=predictions, **shape)
        if self._folds == 1:
            self._pool_users(errors)
        else:
            self._users = scope.gather(self._users, "evaluate/ratings/user_sums", errors=errors, **shape)

    def store(self) -> None:
        if self._users:
            self._pool_users(self._users)
        filled = self._filled or no_rows(segments="bigint", filled="bigint[]")
        inputs = {"totals": self._totals, "user_means": self._user_means, "filled": filled}
        self._scope.engine.append("_store.results", sql("evaluate/ratings/metrics", **inputs, **self._shape))
        found = self._scope.engine.record(sql("evaluate/ratings/extent", **self._shape))
        if not found["ratings"]:
            note("Nothing was scored: no hidden rating lies in the chosen segments. Choose others, such as all.")
        elif not found["predicted"]:
            note(
                "Nothing was scored: no method has a prediction, since none finds the raters that it needs among the "
                "known ratings. item_mean and user_mean need the least, and global_mean predicts every rating."
            )

    def _pool_users(self, errors: Relation) -> None:
        engine = self._scope.engine
        slices = 1 + engine.count(errors) * self._shape["methods"] // SUMS_AT_A_TIME if engine.pairs_per_batch else 1
        for part in range(slices):
            inputs = {"errors": errors, "part": part, "slices": slices, **self._shape}
            self._user_means = self._scope.gather(self._user_means, "evaluate/ratings/user_means", **inputs)
