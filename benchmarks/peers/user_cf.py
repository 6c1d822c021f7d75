"""User-based CF: the user's mean plus the weighted deviations of all positively correlated raters.

Each library has its own correlation, so errors and coverage are near the product's `cf`, not equal to it.
Surprise's is the same. Cornac's centres on overall means and accepts one common item. LensKit's does too,
and takes its norms over all of a user's ratings.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from .splits import read_split, scale_of
from .timing import Trial, Users

# Predicts a known user's ratings of known items, with NaN for no prediction.
type Predict = Callable[[int, NDArray[np.int64]], ArrayLike]


def most_raters(train: pd.DataFrame) -> int:
    return int(train["item_id"].value_counts().max())


def lenskit(train: pd.DataFrame, trial: Trial) -> Predict:
    """Calls the scorer itself, which saves the cost of a pipeline and of starting its batch workers."""
    from lenskit.data import ItemList, from_interactions_df
    from lenskit.knn import UserKNNScorer

    data = from_interactions_df(train)
    scorer = UserKNNScorer(max_nbrs=most_raters(train))
    with trial.fixed():
        scorer.train(data)
    return lambda user, items: scorer(user, ItemList(item_ids=items)).scores()


def cornac(train: pd.DataFrame, trial: Trial) -> Predict:
    """Calls the kernel behind `score`, to unpack a user's similarities once and to drop the negative ones."""
    from cornac.data import Dataset
    from cornac.models import UserKNN
    from cornac.models.knn.similarity import compute_score_single

    data = Dataset.from_uir(list(train.itertuples(index=False, name=None)))
    model = UserKNN(k=most_raters(train), similarity="pearson", num_threads=trial.threads, verbose=False)
    with trial.fixed():
        model.fit(data)
    raters = model.iu_mat

    def predict(user: int, items: NDArray[np.int64]) -> ArrayLike:
        row = data.uid_map[user]
        weights = model.sim_mat[row].maximum(0).toarray().ravel()
        spans = (raters.indptr[data.iid_map[item] :][:2] for item in items)
        offsets = [compute_score_single(True, weights, *s, raters.indices, raters.data, model.k) for s in spans]
        # Without neighbours the offset is exactly 0.
        return [model.mean_arr[row] + (offset or np.nan) for offset in offsets]

    return predict


def surprise(train: pd.DataFrame, trial: Trial) -> Predict:
    from surprise import Dataset, KNNWithMeans, Reader

    reader = Reader(rating_scale=(train["rating"].min(), train["rating"].max()))
    data = Dataset.load_from_df(train, reader).build_full_trainset()
    model = KNNWithMeans(k=most_raters(train), sim_options={"name": "pearson"}, verbose=False)
    with trial.fixed():
        model.fit(data)

    def predict(user: int, items: NDArray[np.int64]) -> ArrayLike:
        predictions = (model.predict(user, item, clip=False) for item in items.tolist())
        return [each.est if each.details["actual_k"] else np.nan for each in predictions]

    return predict


def run(peer: Callable[[pd.DataFrame, Trial], Predict], trial: Trial, train: Path, test: Path) -> dict[str, float]:
    known, hidden = read_split(train, test)
    low, high = scale_of(known, hidden)
    users = trial.sample(hidden["user_id"].unique())
    hidden = hidden[hidden["user_id"].isin(users)]
    possible = hidden[hidden["user_id"].isin(known["user_id"]) & hidden["item_id"].isin(known["item_id"])]
    rows_of = possible.groupby("user_id").indices
    items, ratings = possible["item_id"].to_numpy(), possible["rating"].to_numpy()
    predict = peer(known, trial)

    def errors_of(batch: Users) -> NDArray[np.float64]:
        asked = ((user, rows_of[user]) for user in batch.tolist())
        return np.concatenate([np.clip(predict(u, items[rows]), low, high) - ratings[rows] for u, rows in asked])

    errors = pd.Series(np.concatenate(trial.spread(errors_of, np.array(list(rows_of))))).dropna()
    return {"mae": errors.abs().mean(), "coverage": len(errors) / len(hidden)}
