"""Top-N lists from implicit item k-NN, scored by the product's definitions."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from .splits import read_split, scale_of
from .timing import Trial, Users

# A user's best unrated items, best first.
Recommend = Callable[[int], list[int]]


def lenskit_items(train: pd.DataFrame, top: int, neighbours: int, trial: Trial) -> Recommend:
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

    return recommend


def run(
    peer: Callable[[pd.DataFrame, int, int, Trial], Recommend],
    trial: Trial,
    train: Path,
    test: Path,
    top: int,
    neighbours: int,
) -> dict[str, float]:
    """Lists are made for the users with a relevant hidden item. Without known ratings, a user scores 0."""
    known, hidden = read_split(train, test)
    low, high = scale_of(known, hidden)
    relevant = hidden[hidden["rating"] >= high - (high - low) / 4 - 1e-9].groupby("user_id")["item_id"].agg(set)
    recommend = peer(known, top, neighbours, trial)

    def lists_of(batch: Users) -> list[tuple[int, list[int]]]:
        return [(user, recommend(user)) for user in batch.tolist()]

    batches = trial.spread(lists_of, trial.sample(relevant.index.to_numpy()))
    lists = dict(pair for batch in batches for pair in batch)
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
