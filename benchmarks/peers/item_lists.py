"""Top-N lists from item k-NN or from alternating least squares, scored by the product's definitions."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from .splits import read_split, scale_of
from .timing import Trial, Users

# Each user's best unrated items, best first.
type Lists = dict[int, list[int]]


def lenskit_items(train: pd.DataFrame, users: Users, top: int, trial: Trial, neighbours: int) -> Lists:
    from lenskit.data import ItemList, RecQuery, from_interactions_df
    from lenskit.knn import ItemKNNScorer

    data = from_interactions_df(train[["user_id", "item_id"]])
    scorer = ItemKNNScorer(feedback="implicit", max_nbrs=neighbours)
    with trial.fixed():
        scorer.train(data)
    catalogue = ItemList.from_vocabulary(data.items)
    item_ids = catalogue.ids()

    def recommend(user: int) -> list[int]:
        if user not in data.users:
            return []
        history = data.user_row(user)
        scores = scorer(RecQuery(user_id=user, user_items=history), catalogue).scores().copy()
        scores[history.numbers()] = np.nan
        scored = np.flatnonzero(scores > 0)
        return list(item_ids[pd.Series(scores[scored], scored).nlargest(top).index])

    batches = trial.spread(lambda batch: [(user, recommend(user)) for user in batch.tolist()], users)
    return dict(pair for batch in batches for pair in batch)


def implicit_als(train: pd.DataFrame, users: Users, top: int, trial: Trial) -> Lists:
    """It makes everybody's list, whoever is scored."""
    from implicit.cpu.als import AlternatingLeastSquares
    from scipy.sparse import csr_matrix
    from threadpoolctl import threadpool_limits

    likes = csr_matrix((np.ones(len(train), np.float32), (train["user_id"], train["item_id"])))
    # The library has threads of its own, and warns that those of BLAS slow it down.
    with threadpool_limits(1, "blas"), trial.fixed():
        model = AlternatingLeastSquares(128, 30, alpha=10, num_threads=trial.threads, random_state=trial.seed)
        model.fit(likes, show_progress=False)
        items, _ = model.recommend(np.arange(likes.shape[0]), likes, N=top)
    return {user: items[user].tolist() if user < len(items) else [] for user in users.tolist()}


def run(
    peer: Callable[..., Lists], trial: Trial, train: Path, test: Path, top: int, **settings: int
) -> dict[str, float]:
    """Lists are made for the users with a relevant hidden item. Without known ratings, a user scores 0."""
    known, hidden = read_split(train, test)
    low, high = scale_of(known, hidden)
    relevant = hidden[hidden["rating"] >= high - (high - low) / 4 - 1e-9].groupby("user_id")["item_id"].agg(set)
    lists = peer(known, trial.sample(relevant.index.to_numpy()), top, trial, **settings)
    gains = 1 / np.log2(np.arange(top) + 2)
    recalls, ndcgs = [], []
    for user, items in lists.items():
        hits = [rank for rank, item in enumerate(items) if item in relevant[user]]
        recalls.append(len(hits) / len(relevant[user]))
        ndcgs.append(gains[hits].sum() / gains[: len(relevant[user])].sum())
    return {
        "recall": float(np.mean(recalls)),
        "ndcg": float(np.mean(ndcgs)),
        "catalogue_coverage": len(set().union(*lists.values())) / known["item_id"].nunique(),
    }
