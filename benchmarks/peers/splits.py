"""Reads a held-out split."""

from pathlib import Path

import pandas as pd


def read_split(train: Path, test: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each file is Parquet, or CSV with a header, and starts with user, item, rating. Ids become numbers.

    A file of events has no third column, and each of its ratings is 1.
    """
    frames = [
        (pd.read_parquet(path) if path.suffix == ".parquet" else pd.read_csv(path, engine="pyarrow"))
        .assign(of_events=1)
        .iloc[:, :3]
        .set_axis(["user_id", "item_id", "rating"], axis="columns")
        for path in (train, test)
    ]
    both = pd.concat(frames, ignore_index=True).astype({"rating": float})
    for column in ("user_id", "item_id"):
        both[column] = both[column].factorize()[0]
    return both.iloc[: len(frames[0])], both.iloc[len(frames[0]) :]


def scale_of(train: pd.DataFrame, test: pd.DataFrame) -> tuple[float, float]:
    ratings = pd.concat([train["rating"], test["rating"]])
    return ratings.min(), ratings.max()
