"""The method `fitted`: a logistic regression on counts of the edges around a pair."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit
from threadpoolctl import threadpool_limits

from ...core import TrustrecError
from ...db import Query, Relation, Scope, among
from .edges import PAIR, step

MOST_EXAMPLES = 100_000
MOST_STRANGERS = 200
MOST_PEERS = 15  # of each sign, for each target
type Array = NDArray[np.float64]


def fitted_scores(scope: Scope, known: Relation, asked: Relation, *, reverse: bool) -> Query:
    """Learns from a sample of the known edges, each left out of its own counts, and scores the asked pairs."""
    edges = scope.table(step("drawn", edges=known, seed="sample", mutual=False))
    examples = scope.table(step("model/examples", edges=edges, most=MOST_EXAMPLES))
    pairs = scope.table(step("model/pairs", examples=examples, asked=asked))
    counts = count_around(scope, edges, pairs, reverse=reverse)
    lessons = step("model/with_strangers", counts=counts, examples=examples, strangers=MOST_STRANGERS)
    sample = scope.engine.frame(step("model/sample", examples=examples, terms=step("model/terms", counts=lessons)))
    if sample["is_trust"].nunique() < 2:
        raise TrustrecError(
            "The known edges have too little trust or too little distrust to learn from. Load more, or hide fewer."
        )
    with threadpool_limits(1):  # NumPy's and SciPy's idle threads spin, and slow each other down
        fit = _regression(np.stack(list(sample.pop("terms"))), sample["is_trust"].to_numpy(float))
    return step("model/scores", terms=step("model/terms", counts=among(counts, asked, *PAIR))).bind(**fit)


def count_around(scope: Scope, edges: str, pairs: str, *, reverse: bool) -> str:
    """Each pair's counts, as they would be without its own edge. Only `reverse_weight` rests on the reverse edge."""
    with Scope(scope.engine) as steps:
        ties = steps.table(step("model/ties", edges=edges))
        parts = {
            "degrees": steps.table(step("model/degrees", pairs=pairs, ties=ties)),
            "triangles": steps.table(step("model/triangles", pairs=pairs, ties=ties)),
            "peers": steps.table(step("model/peers", pairs=pairs, edges=edges, most=MOST_PEERS)),
        }
        return scope.table(step("model/counts", reverse=reverse, **parts))


def _regression(terms: Array, is_trust: Array) -> dict[str, Any]:
    """Ridge on standardised terms. Few examples get a heavy penalty, which keeps their probabilities modest."""
    mean, spread = terms.mean(axis=0), terms.std(axis=0).clip(0.01)
    terms -= mean
    terms /= spread
    design = np.insert(terms, 0, 1, axis=1)
    penalty = np.r_[0, np.full(len(mean), max(10, 3000 / len(terms) ** 0.5))]

    def loss(weights: Array) -> tuple[float, Array]:
        odds = design @ weights
        value = np.logaddexp(0, odds).sum() - is_trust @ odds + penalty @ weights**2 / 2
        return value, (expit(odds) - is_trust) @ design + penalty * weights

    def curvature(weights: Array) -> Array:
        trust = np.asarray(expit(design @ weights))
        scaled = np.multiply(design, np.sqrt(trust * (1 - trust))[:, None], dtype=np.float32)  # it only guides steps
        return np.asarray(scaled.T @ scaled + np.diag(penalty))

    options: Any = {"initial_trust_radius": 100}
    found = minimize(loss, np.zeros_like(penalty), jac=True, hess=curvature, method="trust-exact", options=options).x
    weights = found[1:] / spread
    return {"intercept": found[0] - weights @ mean, "weights": weights}
