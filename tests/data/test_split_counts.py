"""The counts and times of events under a split: they are exported, and never tell of the future."""

import pandas as pd
import pytest
from loading import frame
from random_data import query
from tastes import TIMES

from trustrec import Trustrec
from trustrec.methods.rankers.learned import fit

CUT = pd.Timestamp(2020, 3, 20)
PLAYS = frame([(*pair, 1 + n % 7, time) for n, (pair, time) in enumerate(TIMES.items())], "user item plays time")


def exported(folder, events, split):
    with Trustrec(":memory:", threads=1) as project:
        project.load(events=events)
        project.export_split(split, folder)
    return [pd.read_csv(folder / f"{side}_0.csv") for side in ("train", "test")]


@pytest.mark.parametrize("split", ["holdout:0.3", "last:1"])
def test_both_sides_have_counts_and_times_that_load_again(tmp_path, split):
    train, test = exported(tmp_path, PLAYS, split)
    assert list(train) == list(test) == ["user_id", "item_id", "rating", "events", "rated_at"]
    with Trustrec(":memory:") as project:
        project.load(events=[tmp_path / "train_0.csv", tmp_path / "test_0.csv"])
        stored = query(project, "select user_id, item_id, events, rated_at from ratings")
    assert sorted(stored) == sorted(PLAYS.itertuples(index=False, name=None))


def test_what_is_not_known_has_no_column(tmp_path):
    train, _ = exported(tmp_path / "undated", PLAYS.drop(columns="time"), "holdout:0.3")
    assert list(train)[3:] == ["events"]
    train, test = exported(tmp_path / "cut", PLAYS, f"time:{CUT.date()}")
    assert list(train)[3:] == ["rated_at"]
    assert pd.Timestamp(train.rated_at.max()) < CUT <= pd.Timestamp(test.rated_at.min())


def test_repeats_after_the_cut_change_no_list(monkeypatch, caplog):
    monkeypatch.setattr(fit, "FEWEST_HITS", 1)
    lists = []
    with Trustrec(":memory:", threads=1) as project, caplog.at_level("INFO", "trustrec"):
        for events in (PLAYS, [PLAYS, PLAYS[PLAYS.time < CUT][::3].assign(plays=50, time=CUT)]):
            project.load(events=events)
            run = project.predict("learned", top=3, split=f"time:{CUT.date()}", segment="all").run_id[0]
            lists.append(query(project, f"select user_id, item_id, score from lists where run_id = {run} order by all"))
    assert lists[0] == lists[1] != [] and "too few likes" not in caplog.text
