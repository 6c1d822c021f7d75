"""Sweeps over settings and parameters, `--validate`, and the user's SQL that a run stores."""

import json
from math import sqrt
from statistics import fmean

import pytest
import reference
from click.testing import CliRunner
from loading import refusal
from random_data import (
    SCALE,
    assert_same,
    expected_predictions,
    loaded,
    predicted,
    query,
    random_edges,
    random_ratings,
    rating_frame,
    rows,
)

from trustrec.cli import app
from trustrec.data.dataset import Dataset
from trustrec.data.splits import Split
from trustrec.db.scope import stage

RATINGS, EDGES = random_ratings(4, items=20), random_edges(4, edges=140)
TEST = dict(list(RATINGS.items())[::4])
TRAINING = {pair: rating for pair, rating in RATINGS.items() if pair not in TEST}
FILES = {
    "shrunk": "-- params: shrink=1\n-- weight: 1 / shrink\n(sum(rating) + 3 * shrink) / (count(rating) + {{ shrink }})",
    "flat": "-- params: bias=3\nbias",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    for name, text in FILES.items():
        (folder / f"{name}.sql").write_text(text)
    return folder


@pytest.fixture(scope="module")
def project(folder):
    with loaded(RATINGS, EDGES, templates=folder, threads=1) as project:
        yield project


@pytest.fixture(scope="module")
def held_out(project):
    """The validation ratings of a share of 0.4."""
    with project._database.open(write=True) as engine, stage(engine) as scope:
        split = Split.parse(None, test=rating_frame(TEST)).divide(scope, Dataset.read(engine), needs_edges=False)
        found = engine.records(split.for_validation(scope, 0.4, 0).hidden)
        users, items = (
            {r[f"{kind}_key"]: r[f"{kind}_id"] for r in engine.records(f"_store.{kind}_keys")}
            for kind in ("user", "item")
        )
    hidden = {(users[row["user_key"]], items[row["item_key"]]): row["rating"] for row in found}
    assert hidden.items() < TRAINING.items() and 0.3 < len(hidden) / len(TRAINING) < 0.5
    return hidden


def tried(project, results, method):
    text = "select settings, score, chosen from validations where run_id in $runs and method = $method"
    found = query(project, text, runs=list(results.run_id), method=method)
    return {tuple(json.loads(settings).values()): (score, chosen) for settings, score, chosen in found}


def test_every_combination_of_settings_is_a_run(project):
    results = project.predict("trust_cf@trust", decay="linear,none", threshold=[0, 0.6, 0], segment="all")
    assert rows(results[["decay", "threshold"]]) == [("linear", 0), ("linear", 0.6), ("none", 0), ("none", 0.6)]
    for _, row in results.iterrows():
        expected = expected_predictions([row.method], RATINGS, EDGES, decay=row.decay, threshold=row.threshold)
        assert_same(predicted(project, results[results.run_id == row.run_id]), expected)


def test_parameters_take_values_and_have_defaults(project):
    results = project.predict("shrunk", params={"shrink": [1, 5]}, segment="all")
    for run, shrink in rows(results[["run_id", "shrink"]]):
        expected = {}
        for user, item in RATINGS:
            others = [r for (u, i), r in RATINGS.items() if i == item and u != user]
            expected["shrunk", user, item] = (sum(others) + 3 * shrink) / (len(others) + shrink) if others else None
        assert_same(predicted(project, results[results.run_id == run]), expected)
    assert query(project, "select params from runs order by run_id desc limit 1") == [('{"shrunk": {"shrink": 5.0}}',)]
    assert project.predict("shrunk", segment="all").mae[0] == pytest.approx(results.mae[0])
    assert list(project.predict("flat", params="bias=2,4", segment="all").param_bias) == [2, 4]
    assert list(project.recommend("u1", 1, method="flat", params={"bias": 4}).score) == [4]
    assert set(project.explain("u1", "i1", method="shrunk", params={"shrink": 4}).weight.dropna()) == {0.25}
    assert "Did you mean 'shrink'" in refusal(project.predict, params={"shrnk": 1})
    assert "needs one or more numbers" in refusal(project.predict, params="shrink=1;drop")
    assert "takes one" in refusal(project.recommend, "u1", params="bias=1,2")


def test_validation_picks_each_method_s_lowest_error_on_common_ratings(project, held_out):
    methods, horizons = ["trust_mean@trust", "trust_cf@signed", "item_mean"], (1, 2, 3)
    results = project.predict(methods, horizon=horizons, validate=0.4, test=rating_frame(TEST), segment="all")
    assert sorted(results.method) == sorted(methods)
    assert results.run_id[results.method != "item_mean"].nunique() == results.run_id.nunique()
    for method in methods[:2]:
        values = {h: expected_predictions([method], TRAINING, EDGES, hidden=held_out, horizon=h) for h in horizons}
        common = [key for key in values[1] if all(own[key] is not None for own in values.values())]
        rmse = {h: sqrt(fmean((own[key] - held_out[key[1:]]) ** 2 for key in common)) for h, own in values.items()}
        best = min(rmse, key=lambda h: (round(rmse[h], 9), -h))
        assert tried(project, results, method) == {(h,): (pytest.approx(rmse[h]), h == best) for h in horizons}
        scored = {k: v for k, v in predicted(project, results[results.method == method]).items() if k[0] == method}
        assert_same(scored, expected_predictions([method], RATINGS, EDGES, hidden=TEST, horizon=best))


def test_validation_of_lists_picks_the_highest_ndcg(project, held_out):
    known, ndcg = {pair: rating for pair, rating in TRAINING.items() if pair not in held_out}, {}
    with loaded(known, EDGES, threads=1) as server:
        for threshold in (0, 0.7):
            served = server.recommend(all=True, n=3, method="popular@direct", threshold=threshold)
            lists = {user: list(own.item_id) for user, own in served.groupby("user_id")}
            ndcg[threshold] = reference.list_metrics(lists, held_out, known, SCALE, n=3)["ndcg"]
    results = project.predict("popular@direct", top=3, threshold=list(ndcg), validate=0.4, test=rating_frame(TEST))
    assert set(results.threshold) == {best := max(ndcg, key=ndcg.get)}
    assert tried(project, results, "popular@direct") == {(t,): (pytest.approx(ndcg[t]), t == best) for t in ndcg}


def test_no_test_rating_reaches_the_choice(project):
    found = []
    for value in (1, 5):
        options = {"test": rating_frame(dict.fromkeys(TEST, value)), "segment": "opinionated_users,divisive_items"}
        results = project.predict("flat", params={"bias": [1, 3, 5]}, validate=0.4, **options)
        assert set(results.param_bias) == {3}
        found.append(tried(project, results, "flat"))
    assert found[0] == found[1]


def test_what_cannot_be_validated_is_refused(project, tmp_path):
    (tmp_path / "fans.sql").write_text("select user_id from ratings where rating = 5")
    faults = {
        "nothing to choose from": {"horizon": 2},
        "every rating is a test rating": {"split": "kfold:5"},
        "a share between 0 and 1": {"validate": 1},
        "can read the test ratings": {"segment": tmp_path / "fans.sql"},
        "outside model": {"imports": {"theirs": "theirs.csv"}},
        "nothing can be chosen": {"threshold": 1},
    }
    for cause, options in faults.items():
        assert cause in refusal(project.predict, "trust_cf@direct", **{"horizon": "1,2", "validate": 0.2} | options)


def test_a_run_keeps_the_text_of_each_version(tmp_path):
    texts, segment = ["avg(rating)", "median(rating)"], tmp_path / "segments" / "fans.sql"
    segment.parent.mkdir()
    segment.write_text("select user_id from users")
    with loaded(RATINGS, templates=tmp_path) as project:
        for text in texts:
            (tmp_path / "mine.sql").write_text(text)
            project.predict("mine,item_mean", segment=segment, fallback="user_mean")
        assert query(project, "select run_id, name, text from run_templates order by kind, run_id") == [
            *((run, "mine", text) for run, text in enumerate(texts, 1)),
            *((run, "fans", segment.read_text()) for run in (1, 2)),
        ]
        assert project.runs().templates.nunique() == 2
        project.drop_runs(1)
        assert query(project, "select distinct run_id from run_templates") == [(2,)]


def test_a_run_keeps_the_text_of_an_own_network(tmp_path):
    (tmp_path / "networks").mkdir()
    text = "select source, target, weight, 1 as hops from edges"
    (tmp_path / "networks" / "stated.sql").write_text(text)
    with loaded(RATINGS, EDGES, templates=tmp_path) as project:
        results = project.predict("trust_cf@stated,trust_cf@direct", control="rewired", segment="all")
        assert results.mae[0] == pytest.approx(results.mae[1])
        assert query(project, "select kind, name, text from run_templates") == [("network", "stated", text)]


def test_the_command_shows_what_varies(folder, tmp_path):
    loaded(RATINGS, db=(db := tmp_path / "data.duckdb")).close()
    options = "predict --methods shrunk --param shrink=1 --param shrink=5 --centre co-rated,overall --epsilon 1"
    printed = CliRunner().invoke(app, [*options.split(), "--db", str(db), "--templates", str(folder)]).stdout
    assert printed.split()[:4] == ["run_id", "centre", "shrink", "method"] and len(printed.splitlines()) == 6
