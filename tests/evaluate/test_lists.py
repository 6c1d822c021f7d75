"""`predict --top`: the list metrics against the reference, and what a run stores."""

import pandas as pd
import pytest
import reference
from click.testing import CliRunner
from random_data import SCALE, hidden_by, loaded, query, random_edges, random_ratings, rating_frame, rows

from trustrec import Trustrec, TrustrecError
from trustrec.cli import app

RATINGS, EDGES = random_ratings(3, items=25), random_edges(3, edges=140)
METRICS = ["recall", "ndcg", "catalogue_coverage"]


@pytest.fixture(scope="module")
def project():
    with loaded(RATINGS, EDGES, threads=1) as project:
        yield project


def stored_lists(project, results, method, fold=0):
    text = "from lists where run_id = $run and method = $method and fold = $fold order by rank"
    found = project.sql(text, run=int(results.run_id[0]), method=method, fold=fold)
    return {user: list(own.item_id) for user, own in found.groupby("user_id")}


def test_the_measured_lists_are_those_served_from_the_known_ratings(project):
    methods = ["popular", "popular@signed", "mixed@direct", "item_mean", "trust_cf@trust", "biases"]
    (hidden,) = hidden_by(project, "holdout:0.3", seed=4)
    known = {pair: rating for pair, rating in RATINGS.items() if pair not in hidden}
    results = project.predict(methods, top=3, split="holdout:0.3", seed=4)
    users = {user for (user, _), rating in hidden.items() if rating >= 4}
    with loaded(known, EDGES, threads=1) as server:
        for method in methods:
            served = server.recommend(all=True, n=3, method=method)
            lists = {user: list(own.item_id) for user, own in served.groupby("user_id") if user in users}
            assert stored_lists(project, results, method) == lists
            (found,) = results[(results.method == method) & (results.segment == "all")].to_dict("records")
            expected = reference.list_metrics(lists, hidden, known, SCALE, n=3)
            expected |= {"users": len(users), "user_coverage": len(lists) / len(users)}
            assert {name: found[name] for name in expected} == pytest.approx(expected)


def test_folds_are_pooled_and_segments_pick_the_relevant_items(project):
    folds = hidden_by(project, "kfold:3", seed=4)
    results = project.predict("mixed@direct", top=5, split="kfold:3", seed=4).set_index("segment", drop=False)
    lists = [stored_lists(project, results.reset_index(drop=True), "mixed@direct", fold) for fold in range(3)]
    niche = {item for item, raters in reference.data.by_second(RATINGS).items() if len(raters) < 5}
    for segment, items in [("all", {item for _, item in RATINGS}), ("niche_items", niche)]:
        # Each fold's user counts as a user of its own.
        hidden = {((f, u), i): r for f, fold in enumerate(folds) for (u, i), r in fold.items() if i in items and r >= 4}
        pooled = {(f, user): lists[f][user] for (f, user), _ in hidden}
        expected = reference.list_metrics(pooled, hidden, RATINGS, SCALE, n=5)
        assert dict(results.loc[segment, METRICS]) == pytest.approx(expected)
        text = "select avg(recall), avg(ndcg) from list_scores where run_id = $run and segment = $segment"
        (means,) = query(project, text, run=int(results.run_id.iloc[0]), segment=segment)
        assert means == pytest.approx((expected["recall"], expected["ndcg"]))
    assert rows(results.loc[["controversial_items"], ["users", "recall", "ndcg"]]) == [(0, None, None)]


def test_a_time_split_knows_no_later_edge():
    early, late = "2020-01-01", "2021-01-01"
    ratings = [("bo", "b", 5, early), ("cy", "a", 5, early), ("ann", "b", 5, late)]
    edges = [("ann", "cy", 1, early), ("ann", "bo", 1, late), ("ann", "cy", -1, late)]
    with Trustrec(":memory:") as project:
        project.load(
            pd.DataFrame(ratings, columns=["user", "item", "rating", "time"]),
            pd.DataFrame(edges, columns=["source", "target", "weight", "time"]),
            scale=SCALE,
        )
        results = project.predict("mixed@direct", top=1, split="time:2020-06-01")
        assert stored_lists(project, results, "mixed@direct") == {"ann": ["a"]}


def test_no_relevant_rating_gives_empty_results(project):
    results = project.predict("mixed@direct,cf", top=3, test=rating_frame({("u1", "new"): 1}), segment="all")
    assert rows(results[["users", "recall", "ndcg"]]) == [(0, None, None)] * 2


def test_the_command_and_what_it_stores(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    loaded(RATINGS, EDGES, db="trustrec.duckdb").close()
    shown = CliRunner().invoke(app, ["predict", "--top", "3"], catch_exceptions=False).stdout.splitlines()
    assert shown[0].split()[:4] == ["method", *METRICS]
    assert [line.split()[0] for line in shown[2:]] == [
        base + at for base in ("popular", "mixed", "learned") for at in ("", "@direct")
    ]
    with Trustrec() as project:

        def runs_in_each():
            names = ("lists", "list_scores", "list_results")
            return [query(project, f"select distinct run_id from {name} order by run_id") for name in names]

        project.predict("popular", top=3, predictions=False, segment="all")
        assert query(project, "select top, split from runs") == [(3, "holdout:0.2")] * 2
        assert runs_in_each() == [[(1,)], [(1,), (2,)], [(1,), (2,)]]
        project.drop_runs(1)
        assert runs_in_each() == [[], [(2,)], [(2,)]]


def test_own_predictors_join_the_default_line_ups(tmp_path):
    (tmp_path / "plain.sql").write_text("median(rating)")
    (tmp_path / "linked.sql").write_text("max(rating) filter (where trust > 0)")
    trust = {edge: weight for edge, weight in EDGES.items() if weight > 0}
    with loaded(RATINGS, trust, templates=tmp_path, threads=1) as project:
        for top in (3, None):
            methods = list(project.predict(top=top, segment="all").method)
            assert methods[-3:] == ["linked@direct", "linked@trust", "plain"]


PAIRS = rating_frame(RATINGS)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ({"top": 0}, "--top must be"),
        ({"top": 3, "split": "loo"}, "held-out"),
        ({"top": 3, "fallback": "item_mean"}, "--fallback does not apply"),
        ({"top": 3, "round": True}, "--round does not apply"),
        ({"top": 3, "imports": {"other": PAIRS}}, "how its lists are ordered"),
        ({"top": 3, "output": "lists.csv"}, "--output does not apply"),
        ({"methods": "popular"}, "--top 10"),
        ({"methods": "mixed@direct", "pairs": PAIRS}, "predicts no rating"),
        ({"pairs": PAIRS, "top": 3}, "--top does not apply"),
        ({"pairs": PAIRS, "split": "loo"}, "--split does not apply"),
        ({"pairs": PAIRS, "seed": 1}, "--seed does not apply"),
        ({"pairs": PAIRS, "test": PAIRS}, "--test does not apply"),
        ({"pairs": PAIRS, "segment": "all"}, "--segment does not apply"),
        ({"pairs": PAIRS, "min_ratings": 0}, "--min-ratings does not apply"),
        ({"pairs": PAIRS, "predictions": False}, "--no-predictions does not apply"),
        ({"pairs": PAIRS, "horizon": "1,2"}, "one --horizon"),
    ],
)
@pytest.mark.usefixtures("flags")
def test_options_that_make_no_sense_together(project, call, message):
    with pytest.raises(TrustrecError, match=message):
        project.predict(**call)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["filmtrust", "ciao"])
def test_the_default_beats_popularity(real_data, name):
    with Trustrec(":memory:") as project:
        if name == "filmtrust":
            project.load(real_data("filmtrust/ratings.txt"), real_data("filmtrust/trust.txt"))
        else:
            archive = real_data("ciao/ciao.zip")
            parts = {"ratings_from": "rating.mat", "trust_from": "trustnetwork.mat"}
            project.load(
                archive, archive, ratings_columns="user,item,-,rating", scale="1:5", skip_bad_rows=True, **parts
            )
        popular, default = project.predict("popular,mixed@direct", top=10, segment="all", predictions=False).ndcg
    assert default > popular
