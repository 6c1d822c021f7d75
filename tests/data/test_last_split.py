"""`--split last:N` hides each user's newest ratings."""

from datetime import datetime

import pandas as pd
import pytest
from loading import refusal
from random_data import loaded, predicted, random_ratings, rating_frame

from trustrec import Trustrec

DAYS = {
    "ann": {"a": 1, "b": 4, "c": 3, "d": 2},
    "few": {"a": 1, "b": 2},
    "undated": {"a": None, "b": None, "c": 1},
    "tied": {"a": 9, **dict.fromkeys("bcdefghi", 5), "j": 1},
}
TIMES = {(user, item): day and datetime(2020, 1, day) for user, days in DAYS.items() for item, day in days.items()}
FRAME = rating_frame({pair: 1 + n % 5 for n, pair in enumerate(TIMES)}, TIMES)


@pytest.fixture(scope="module")
def project():
    with Trustrec(":memory:", threads=1) as project:
        project.load(FRAME, pd.DataFrame({"source": "ann", "target": ["few"], "time": datetime(2020, 1, 4)}))
        yield project


def hidden(project, seed=0):
    results = project.predict("trust_mean@direct", split="last:2", seed=seed, segment="all")
    return {key[1:] for key in predicted(project, results)}


def test_the_newest_are_hidden_and_the_seed_breaks_ties(project, caplog, tmp_path):
    with caplog.at_level("INFO", "trustrec"):
        first, *others = (hidden(project, seed) for seed in range(3))
    sure = {("ann", "b"), ("ann", "c"), ("undated", "c"), ("tied", "a")}
    for found in (first, *others):
        assert sure < found and [DAYS[user][item] for user, item in found - sure] == [5]
    assert others != [first, first]
    assert all(text in caplog.text for text in ("stay known: 2.", "not scored: 1.", "chose: 1.", "would hide: 1."))
    with Trustrec(":memory:") as reordered:
        reordered.load(FRAME[::-1])
        reordered.export_split("last:2", tmp_path)
    assert {row[:2] for row in pd.read_csv(tmp_path / "test_0.csv").itertuples(index=False)} == first


def test_what_cannot_be_split_is_refused(project):
    assert "whole number from 1" in refusal(project.predict, split="last:0")
    assert "hides 0 of" in refusal(project.predict, split="last:10")
    with loaded(random_ratings(0)) as undated:
        assert "needs ratings with times" in refusal(undated.predict, split="last:1")
