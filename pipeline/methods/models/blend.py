"""`biases`, corrected by a ridge regression that learns on inner folds of the known ratings."""

from collections.abc import Sequence
from contextlib import closing
from math import ceil, isqrt

from ...core.console import progress
from ...evidence.scoring import Workspace
from .evidence import Evidence
from .scratch import Scratch

FEWEST_FOLDS = 5
EXAMPLES = 100_000  # no more inner folds are used than give about this many
# The weights are held near 0 as firmly as this many examples would hold them.
PENALTY = 300


class Blend:
    def __init__(self, workspace: Workspace, known: str, network: str | None) -> None:
        self._evidence = Evidence(workspace, known, network)
        sums = _inner_sums(self._evidence)
        self._weights = ridge_weights(sums) if sums else None

    def predict(self, targets: str, into: str) -> None:
        scratch = self._evidence.scratch
        terms = self._evidence.terms(targets)
        scratch.engine.define(into, scratch.sql("blend", terms=terms, weights=self._weights))

    def close(self) -> None:
        self._evidence.close()


def ridge_weights(sums: Sequence[Sequence[float]]) -> list[float]:
    """Solves the normal equations, given each fold's flattened sums of products of [1, terms…, outcome]."""
    import numpy as np

    size = isqrt(len(sums[0]))
    products = np.sum(sums, axis=0).reshape(size, size)
    gram, outcomes, examples = products[:-1, :-1], products[:-1, -1], products[0, 0]
    # In step with each term's mean square. The 1 restrains a term that the examples hardly show.
    penalties = PENALTY * (gram.diagonal() + 1) / examples
    return [float(weight) for weight in np.linalg.solve(gram + np.diag(penalties), outcomes)]


def _inner_sums(whole: Evidence) -> list[list[float]]:
    """Hides one inner fold after another, and sums the products of its terms as seen from the other folds."""
    engine, known, sums = whole.workspace.engine, whole.known, []
    with closing(Scratch(engine)) as scratch:
        ratings = engine.count(known)
        folds = max(FEWEST_FOLDS, ratings // EXAMPLES)
        used = min(folds, ceil(folds * EXAMPLES / max(ratings, 1)))
        assigned = scratch.define("inner_folds", known=known, folds=folds)
        with progress("Fitting blend", used) as advance:
            for fold in range(used):
                rest = scratch.define("inner_side", side="known", lazy=True, ratings=assigned, fold=fold)
                hidden = scratch.define("inner_side", side="hidden", lazy=True, ratings=assigned, fold=fold)
                with closing(Evidence(whole.workspace, rest, whole.network, whole)) as evidence:
                    query = evidence.scratch.sql("normal_equations", terms=evidence.terms(hidden), hidden=hidden)
                    sums.append([total for (total,) in engine.table(query).rows])
                advance(1)
    return [fold for fold in sums if fold]
