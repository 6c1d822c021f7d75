"""`--validate` on splits by time, the parameters of a user's own network, and samples for lists."""

import json
import logging
import random
from datetime import datetime, timedelta
from math import sqrt
from statistics import fmean

import pytest
from click.testing import CliRunner
from loading import refusal
from random_data import (
    SCALE,
    edge_frame,
    expected_predictions,
    loaded,
    query,
    random_edges,
    random_ratings,
    rating_frame,
)

from trustrec import Trustrec
from trustrec.cli import app
from trustrec.methods.method import Method

RATINGS, EDGES = random_ratings(4, items=20, counts=(2, 8, 11, 12)), random_edges(4, edges=300)
DRAW, START = random.Random(0), datetime(2020, 1, 1)
TIMES, EDGE_TIMES = (
    {
        pair: START + timedelta(hours=hours)
        for pair, hours in zip(pairs, DRAW.sample(range(2400), len(pairs)), strict=True)
    }
    for pairs in (RATINGS, EDGES)
)
CUT, METHOD = START + timedelta(days=80), "trust_mean@trust"
FADING = "-- params: fade=1\nselect source, target, weight * {{ fade }} as weight, 1 as hops from edges"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    (folder / "networks").mkdir()
    (folder / "networks" / "fading.sql").write_text(FADING)
    (folder / "networks" / "broken.sql").write_text(FADING.replace("fade=1", "horizon=1"))
    (folder / "total.sql").write_text("1 + sum(trust) / 4")
    with Trustrec(":memory:", templates=folder, threads=1) as project:
        edges = edge_frame(EDGES).assign(time=list(EDGE_TIMES.values()))
        project.load(rating_frame(RATINGS, TIMES), edges, scale=SCALE)
        yield project


def assert_validated_on(project, split, training, hidden, edges):
    results = project.predict(METHOD, horizon=[1, 2], split=split, validate=0.25, segment="all")
    found = query(project, "select settings, score from validations where run_id = $run", run=int(results.run_id[0]))
    training, hidden = ({pair: RATINGS[pair] for pair in pairs} for pairs in (training, hidden))
    values = {h: expected_predictions([METHOD], training, edges, hidden=hidden, horizon=h) for h in (1, 2)}
    common = [key for key in values[1] if all(own[key] is not None for own in values.values())]
    rmse = {h: sqrt(fmean((own[key] - hidden[key[1:]]) ** 2 for key in common)) for h, own in values.items()}
    assert {json.loads(settings)["horizon"]: score for settings, score in found} == pytest.approx(rmse)


def test_a_time_split_validates_on_the_newest_training_ratings_and_the_edges_before_them(project):
    training = sorted((pair for pair in RATINGS if TIMES[pair] < CUT), key=TIMES.get)
    hidden = training[len(training) * 3 // 4 :]
    edges = {pair: weight for pair, weight in EDGES.items() if EDGE_TIMES[pair] < TIMES[hidden[0]]}
    assert_validated_on(project, f"time:{CUT:%F}", training, hidden, edges)


def test_the_last_ratings_are_validated_on_those_before_them(project):
    def newest(pairs):
        by_user = [sorted((p for p in pairs if p[0] == user), key=TIMES.get) for user in {user for user, _ in pairs}]
        return {pair for own in by_user if len(own) > 2 for pair in own[-2:]}

    training = RATINGS.keys() - newest(RATINGS)
    assert_validated_on(project, "last:2", training, newest(training), EDGES)
    assert "splits the training ratings again" in refusal(
        project.predict, METHOD, horizon="1,2", split="last:11", validate=0.2
    )


def test_a_method_is_told_that_validation_is_by_time_and_sees_the_control(project, monkeypatch):
    told = []
    monkeypatch.setattr(Method, "for_split", lambda method, _, split: told.append(split) or method)
    options = {"split": f"time:{CUT:%F}", "validate": 0.25, "threshold": [0, 0.1], "segment": "all", "top": 3}
    runs = [project.predict("popular@direct", control=one, **options).run_id[0] for one in (None, "rewired")]
    assert [(split.is_random, split.knows_counts) for split in told] == [(False, False)] * 6
    real, shuffled = (query(project, f"select score from validations where run_id = {run}") for run in runs)
    assert real != shuffled


def test_a_network_takes_parameters_and_is_stored_only_with_its_defaults(project):
    results = project.predict("total@fading", params={"fade": [0.5, 1, 0.25]}, segment="all")
    text = "select sum(prediction - 1) from predictions where run_id = $run"
    half, whole, quarter = (query(project, text, run=int(run))[0][0] for run in results.run_id)
    assert whole > 0 and [half, quarter] == pytest.approx([whole / 2, whole / 4])
    assert query(project, "select params from runs order by run_id desc limit 1") == [('{"@fading": {"fade": 0.25}}',)]
    assert query(project, "select max(weight) from propagated where network = 'fading'") == [(max(EDGES.values()),)]
    (source, target), weight = next(iter(EDGES.items()))
    assert project.explain(source, target=target, network="fading", params="fade=0.5").weight[0] == weight / 2
    scores = [project.recommend(source, 1, method="total@fading", params={"fade": x}).score[0] for x in (1, 0.5)]
    assert scores[1] - 1 == pytest.approx((scores[0] - 1) / 2) and scores[0] > 1
    assert "broken.sql has a mistake: the name of the parameter horizon" in refusal(project.predict, "total@broken")


def test_a_sample_for_lists_scores_as_many_users_as_its_note_says(project, caplog):
    options = {"top": 3, "split": "holdout:0.2", "segment": "all"}
    (everybody,) = project.predict("popular", **options).users
    with caplog.at_level(logging.INFO, "trustrec"):
        assert list(project.predict("popular", sample_users=10, **options).users) == [10]
    assert f"a sample of 10 of the {everybody} users who can be scored" in caplog.text


def test_the_command_shows_the_chosen_horizon_and_a_winner_at_the_end_of_its_range(tmp_path, caplog):
    caplog.set_level(logging.INFO, "trustrec")
    (tmp_path / "flat.sql").write_text("-- params: level=1\nlevel")
    loaded(RATINGS, db=(db := tmp_path / "data.duckdb")).close()
    options = "predict --methods flat --param level=1,1.5,2 --horizon 1,2 --validate 0.3 --segment all"
    done = CliRunner().invoke(app, [*options.split(), "--db", str(db), "--templates", str(tmp_path)])
    assert done.stdout.split()[:2] == ["horizon", "level"] and "level 2.0 (the highest tried)" in caplog.text
