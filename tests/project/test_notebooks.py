"""The Python API as a notebook uses it: values out of DataFrames, and several objects on one file."""

import numpy as np
import pandas as pd
import pytest

from trustrec import Trustrec

RATINGS = pd.DataFrame({"user": [1, 1, 2, 2, 2], "item": [10, 20, 10, 30, 40], "rating": [4.0, 2.0, 1.0, 5.0, 3.0]})
TRUST = pd.DataFrame({"source": [1], "target": [2]})


@pytest.fixture
def project(tmp_path):
    with Trustrec(tmp_path / "notebook.duckdb") as project:
        project.load(RATINGS, TRUST)
        yield project


def test_explain_follows_a_load_by_another_object(project):
    assert project.explain(1, 40).prediction[0] == 3
    with Trustrec(project.db) as other:
        other.load(pd.DataFrame({"user": [1], "item": [10], "rating": [1.0]}), append=True)
    assert project.explain(1, 40).prediction[0] == 1.5


def test_values_out_of_dataframes(project):
    project.predict("item_mean", split="kfold:2", seed=np.int64(7), horizon=np.arange(1, 3), threshold=np.float32(0.5))
    project.drop_runs(project.runs().run_id.min())
    found = project.sql(
        "select seed, horizon, threshold from runs where run_id = $run and run_id in $runs",
        run=np.int64(2),
        runs=project.runs().run_id,
    )
    assert found.to_numpy().tolist() == [[7, 2, 0.5]]
    assert len(project.runs()) == 1

    user = RATINGS.iloc[0].user  # 1.0
    assert list(project.recommend(user, exclude=pd.Series([30, None])).item_id) == ["40"]


def test_a_predictor_that_is_edited_or_added_meanwhile(tmp_path):
    with Trustrec(":memory:", templates=tmp_path) as project:
        project.load(RATINGS)
        for name, shift, best in (("mine", 1, 4), ("mine", 2, 3), ("another", 3, 2)):
            (tmp_path / f"{name}.sql").write_text(f"avg(rating) - {shift}")
            assert project.recommend(1, method=name).score[0] == best
