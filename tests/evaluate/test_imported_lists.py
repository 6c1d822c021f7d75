"""`--import` of lists: scored like the reference does, and refused where the figures would be wrong."""

import random
from math import log2

import pandas as pd
import pytest
import reference
from loading import refusal
from random_data import SCALE, hidden_by, loaded, query, random_ratings

from trustrec import Trustrec

RATINGS = random_ratings(5, users=150, items=60, values=(3, 4, 5, 5), counts=(4, 8, 12, 20))
ITEMS = sorted({item for _, item in RATINGS})


@pytest.fixture(scope="module")
def project():
    with loaded(RATINGS, threads=1) as project:
        yield project


def lists_for(hidden, length=25):
    """Random known items that the user has no known rating of."""
    draw, known = random.Random(0), RATINGS.keys() - hidden.keys()
    items = sorted({item for _, item in known})
    users = sorted({user for user, _ in RATINGS})
    return {user: draw.sample([item for item in items if (user, item) not in known], length) for user in users}


def frame(lists):
    found = [(user, item, rank, 1 / rank) for user, items in lists.items() for rank, item in enumerate(items, 1)]
    return pd.DataFrame(found, columns=["user_id", "item_id", "rank", "score"])


def score(project, table, split="holdout:0.3", top=5):
    results = project.predict("theirs", imports={"theirs": table}, split=split, top=top, segment="all")
    return dict(results.loc[0, ["recall", "ndcg", "catalogue_coverage"]])


@pytest.fixture(scope="module")
def hidden(project):
    return hidden_by(project, "holdout:0.3")[0]


def test_ranks_and_scores_give_the_reference_figures_in_any_row_order(project, hidden, caplog):
    lists = lists_for(hidden)
    lists = {user: lists[user] for user in sorted({user for (user, _), r in hidden.items() if r >= 4})[3:]}
    expected = reference.list_metrics(lists, hidden, RATINGS.keys() - hidden.keys(), SCALE, n=5)
    table = frame(lists).sample(frac=1, random_state=0)
    from_zero_with_gaps = table.drop(columns="score").assign(rank=2 * table["rank"] - 2)
    with caplog.at_level("INFO", "trustrec"):
        for given in (table, table.drop(columns="rank"), from_zero_with_gaps):
            assert score(project, given) == pytest.approx(expected)
    assert "no list, who score 0" in caplog.text


def test_equal_scores_go_by_id_and_not_by_the_order_of_rows(project, hidden):
    lists = lists_for(hidden)
    by_id = frame({user: sorted(items) for user, items in lists.items()})
    assert score(project, frame(lists).drop(columns="rank").assign(score=0.5)) == score(project, by_id)


def test_events_and_a_test_file_with_an_item_that_nobody_is_known_to_like(caplog):
    def pairs(text):
        return pd.DataFrame([list(pair) for pair in text.split()], columns=["user_id", "item_id"])

    with Trustrec(":memory:") as project, caplog.at_level("INFO", "trustrec"):
        project.load(events=pairs("ax by bz"))
        theirs = {"theirs": pairs("an az ay").assign(rank=[1, 2, 3])}
        results = project.predict("theirs", imports=theirs, test=pairs("ay bn"), top=2, segment="all")
        assert query(project, "select item_id from lists order by rank") == [("z",), ("y",)]
    assert (
        results.ndcg[0] == pytest.approx(1 / log2(3) / 2) and "no known rating, in the import theirs: 1" in caplog.text
    )


def test_each_fold_is_scored_by_its_own_lists(project):
    folds = hidden_by(project, "kfold:2")
    lists = [lists_for(hidden) for hidden in folds]
    table = pd.concat([frame(own).assign(fold=fold) for fold, own in enumerate(lists)], ignore_index=True)
    hidden = {((f, user), item): r for f, fold in enumerate(folds) for (user, item), r in fold.items()}
    expected = reference.list_metrics({key: lists[key[0]][key[1]] for key, _ in hidden}, hidden, RATINGS, SCALE, n=5)
    assert score(project, table, "kfold:2")["ndcg"] == pytest.approx(expected["ndcg"])
    for wrong in (table.drop(columns="fold"), table[table.fold == 0], table.assign(fold=table.fold + 1)):
        assert "each of 0 to 1" in refusal(score, project, wrong, "kfold:2")
    assert "this split knows" in refusal(score, project, table.assign(fold=1 - table.fold), "kfold:2")
    assert "no fold but 0" in refusal(score, project, table)


def test_lists_that_would_give_wrong_figures_are_refused(project, hidden, tmp_path):
    table = frame(lists_for(hidden))
    table[["user_id", "item_id", "rank"]].to_csv(tmp_path / "bare.csv", header=False, index=False)
    test_pairs = pd.DataFrame([(*pair, n % 7) for n, pair in enumerate(hidden)], columns=["user", "item", "prediction"])
    faults = [
        ("this split knows", frame(lists_for(hidden_by(project, "holdout:0.3", seed=1)[0]))),
        ("a split that hides less", frame(lists_for(hidden_by(project, "holdout:0.15")[0]))),
        ("the test file chose its candidates", test_pairs),
        ("how its lists are ordered", table[["user_id", "item_id"]]),
        ("how its lists are ordered", tmp_path / "bare.csv"),
        ("twice", pd.concat([table, table.head(1).assign(rank=99)], ignore_index=True)),
        ("repeated rank", table.assign(rank=table["rank"] // 2)),
        ("fractional", table.assign(rank=table.score)),
        ("after an item with a lower score", table.assign(score=-table.score)),
        ("like ranks or distances", table.drop(columns="score").rename(columns={"rank": "score"})),
        ("not in the data", table.assign(item_id=table.item_id.map(ITEMS.index))),
        ("top=3", table[table["rank"] <= 3]),
    ]
    for cause, given in faults:
        assert cause in refusal(score, project, given)
