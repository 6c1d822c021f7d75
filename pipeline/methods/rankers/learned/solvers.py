"""The two steps of the fit that SciPy solves: a sparse factorisation, and the weights of the terms.

Both use one thread. Their products are small, and on a busy machine more threads only wait for each other.
"""

from typing import Any

lazy import numpy as np
lazy from scipy.optimize import minimize
lazy from scipy.sparse import csr_array
lazy from scipy.sparse.linalg import svds
lazy from threadpoolctl import threadpool_limits

from ....db.arrays import Columns

RANK = 64
PENALTY = 10.0  # on the squared weights of the standardised terms


def factorise(cells: Columns) -> Columns:
    """A truncated singular value decomposition. A small matrix gets a lower rank, and zeros for the other factors."""
    items, first = np.unique(cells["item_key"], return_index=True)
    factors = np.zeros((len(items), RANK))
    if rank := min(RANK, len(np.unique(cells["row_place"])) // 8, len(items) // 8):
        matrix = csr_array((cells["cell"], (cells["row_place"], cells["column_place"])))
        start = np.random.default_rng(0).random(min(matrix.shape))
        with threadpool_limits(1):
            right = svds(matrix, rank, tol=0.1, v0=start)[2]
        factors[:, :rank] = right.T[cells["column_place"][first]]
    lengths = np.linalg.norm(factors, axis=1)
    directions = (factors / (lengths[:, None] + 1e-9)).astype(np.float32)
    return {"item_key": items, "length": lengths} | {f"factor_{n}": directions[:, n].copy() for n in range(RANK)}


def softmax_weights(examples: Columns) -> dict[str, list[float]]:
    """Each term's weight, and how that changes with activity and with popularity, under which the hits are likeliest.

    The examples come in the order of their users. A user with h hits counts as the root of h.
    """
    hits, activity = examples.pop("is_hit"), examples.pop("activity")
    _, starts, users = np.unique(examples.pop("user_key"), return_index=True, return_inverse=True)
    terms = np.array([term * by for term in examples.values() for by in (1, activity, examples["popularity"])])
    # What the blocked like may only lower a score, whoever the user and whatever the item.
    blocked = np.repeat([name == "blocked_root" for name in examples], 3)
    terms[blocked & (np.arange(len(terms)) % 3 > 0)] = 0
    terms -= (np.add.reduceat(terms, starts, axis=1) / np.bincount(users))[:, users].astype(np.float32)
    spread = terms.std(axis=1, dtype=float) + 1e-3
    standard = terms / spread[:, None]
    rounded = standard.astype(np.float32)
    influence = np.sqrt(np.bincount(users, hits))
    wanted = hits / influence[users]

    def shares(weights: Any) -> Any:
        scores = weights @ standard
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[users])
        return odds / np.bincount(users, odds)[users]

    def loss(weights: Any) -> tuple[float, Any]:
        found = shares(weights)
        value = PENALTY * weights @ weights / 2 - wanted[hits] @ np.log(found[hits] + 1e-300)
        return value, PENALTY * weights + standard @ (found * influence[users] - wanted)

    def curvature(weights: Any) -> Any:
        root = np.sqrt(shares(weights) * influence[users]).astype(np.float32)  # enough to steer by, and twice as quick
        scaled = rounded * root
        means = np.add.reduceat(scaled * root, starts, axis=1)
        return scaled @ scaled.T - (means / influence) @ means.T + PENALTY * np.eye(len(weights))

    with threadpool_limits(1):
        best = minimize(loss, np.zeros(len(spread)), jac=True, hess=curvature, method="trust-exact", tol=0.1).x
    best[blocked] = best[blocked].clip(max=0)
    return dict(zip(examples, (best / spread).reshape(-1, 3).tolist(), strict=True))
