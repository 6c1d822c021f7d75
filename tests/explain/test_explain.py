"""`explain` against the plain-Python reference."""

import random
from itertools import pairwise

import pytest
import reference
from click.testing import CliRunner
from random_data import SCALE, loaded, random_edges, random_ratings, rating_frame, rows

from trustrec import TrustrecError
from trustrec.cli import app
from trustrec.methods.registry import Registry

RATINGS, EDGES = random_ratings(0), random_edges(0, edges=140)
NETWORKS = {name: reference.network(EDGES, name, horizon=3) for name in reference.NETWORKS}
USERS, ITEMS = (sorted({pair[side] for pair in RATINGS}) for side in (0, 1))
METHODS = [
    f"{name}@signed" if Registry().family(name).takes_network == "always" else name for name in reference.PREDICTORS
]
METHODS += [f"nearest_mean@{name}" for name in reference.NETWORKS if name != "signed"]


@pytest.fixture(scope="module")
def project():
    with loaded(RATINGS, EDGES) as project:
        project.propagate(3, "trust,signed,moletrust,tidaltrust")
        yield project


def expected(method, user, item, ratings=RATINGS, scale=SCALE):
    predictor, _, network = method.partition("@")
    known = {pair: rating for pair, rating in ratings.items() if pair != (user, item)}
    return reference.predict(predictor, user, item, known, NETWORKS.get(network), scale, profile_threshold=0.3)


@pytest.mark.parametrize("method", METHODS)
def test_the_parts_add_up_to_the_prediction(project, method):
    pairs = [(user, item) for user in USERS for item in ITEMS]
    random.Random(method).shuffle(pairs)
    for is_rated in (True, False):
        user, item = next(p for p in pairs if (p in RATINGS) == is_rated and expected(method, *p) is not None)
        parts = project.explain(user, item, method=method, profile_threshold=0.3)
        assert parts.part[0] == "base"
        assert list(parts.prediction) == pytest.approx([expected(method, user, item)] * len(parts))
        assert parts.contribution.sum() == pytest.approx(parts.prediction[0])
        assert rows(parts[["own_rating"]])[0] == (RATINGS.get((user, item)),)
        raters = parts[parts.part == "rater"]
        assert raters.empty == (method in ("top_rating", "user_mean", "global_mean"))
        assert list(raters.rating) == [RATINGS[rater, item] for rater in raters.rater_id]
        if network := NETWORKS.get(method.partition("@")[2]):
            hops = [(network.get((user, rater), (None,))[0],) for rater in raters.rater_id]
            assert rows(raters[["hops"]]) == hops


@pytest.mark.parametrize("method", ["trust_mean@trust", "nearest_mean@signed", "penalty_mean@signed", "item_mean"])
def test_a_share_is_what_one_point_of_that_rating_moves(project, method):
    user, item = "u3", "i2"
    parts = project.explain(user, item, method=method)
    shares = dict(rows(parts[parts.part == "rater"][["rater_id", "share"]]))
    assert shares
    for rater in (rater for rater in USERS if (rater, item) in RATINGS and rater != user):
        # The bottom of the scale enters no formula, and the lower rating keeps clear of the top.
        scale = (-100, SCALE[1])
        lowered = RATINGS | {(rater, item): RATINGS[rater, item] - 1}
        moved = expected(method, user, item, scale=scale) - expected(method, user, item, lowered, scale)
        assert shares.get(rater, 0) == pytest.approx(moved, abs=1e-9)


def test_an_open_project_explains_the_data_loaded_last():
    with loaded({("a", "x"): 1, ("a", "y"): 2}) as project:
        assert project.explain("a", "x", method="user_mean").prediction[0] == 2
        project.load(rating_frame({("a", "x"): 1, ("a", "y"): 4}))
        assert project.explain("a", "x", method="user_mean").prediction[0] == 4


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """ann trusts bo, who trusts cy; ann distrusts di; ann and bo disagree about eve."""
    folder = tmp_path_factory.mktemp("explain")
    (folder / "best.sql").write_text("-- weight: trust\nmax(rating) filter (where trust > 0)")
    (folder / "shrunk.sql").write_text("item_mean + sum(trust * (rating - item_mean)) / (sum(trust) + 1)")
    ratings = {("ann", "a"): 5, ("ann", "b"): 4, ("bo", "x"): 5, ("bo", "a"): 1, ("cy", "x"): 2, ("di", "x"): 1}
    ratings |= {("di", "y"): 3}
    edges = {("ann", "bo"): 1, ("bo", "cy"): 1, ("ann", "di"): -1, ("ann", "eve"): 1, ("bo", "eve"): -1}
    edges |= {("eve", "cy"): 0.5}
    loaded(ratings, edges, db=folder / "small.duckdb").close()

    def explain(*arguments):
        options = ["--db", str(folder / "small.duckdb"), "--templates", str(folder)]
        return CliRunner().invoke(app, ["explain", *arguments, *options], catch_exceptions=False).stdout

    return explain


@pytest.fixture
def notes(caplog):
    caplog.set_level("INFO", "trustrec")
    return caplog


def words(table):
    return [" ".join(line.split()) for line in table.splitlines()[2:]]


def test_clamping_is_a_part_of_its_own(small):
    assert words(small("ann", "x", "--method", "trust_cf@signed")) == [
        "base 4.5000",
        "rater bo 5.0000 2.0000 1.0000 1 0.6667 1.3333",
        "rater cy 2.0000 0.0000 0.5000 2 0.3333 0.0000",
        "clamping -0.8333",
        "prediction 5.0000",
    ]


def test_an_own_linear_predictor_needs_no_header(small):
    assert words(small("ann", "x", "--method", "shrunk@trust")) == [
        "base 1.0667",
        "rater bo 5.0000 2.0000 1 0.4000 2.0000",
        "rater cy 2.0000 0.0000 2 0.2000 0.4000",
        "prediction 3.4667",
    ]


def test_a_predictor_that_is_not_linear_has_raters_but_no_shares(small, notes):
    assert words(small("ann", "x", "--method", "best@trust")) == [
        "formula 5.0000",
        "rater bo 5.0000 2.0000 1.0000 1",
        "rater cy 2.0000 0.0000 0.5000 2",
        "prediction 5.0000",
    ]
    assert "not a weighted sum" in notes.text


@pytest.mark.parametrize(
    ("user", "item", "reason", "raters"),
    [
        ("eve", "x", "needs the user's mean", ["rater cy 2.0000 0.0000 1.0000 1"]),
        ("ann", "b", "nobody else has rated", []),
        ("ann", "y", "1 other rater", []),
    ],
)
def test_no_prediction_says_why(small, notes, user, item, reason, raters):
    assert words(small(user, item, "--method", "trust_cf@trust")) == raters
    assert reason in notes.text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ann"], "Say what to explain"),
        (["ann", "x", "--target", "bo"], "Say what to explain"),
        (["ann", "--target", "ann"], "another user"),
        (["anne", "x"], "'ann'"),
        (["ann", "z"], "'z'"),
        (["ann", "x", "--method", "blend"], "fitted model"),
        (["ann", "x", "--method", "biases"], "fitted model"),
        (["ann", "--target", "bo", "--network", "sined"], "Did you mean 'signed'"),
    ],
)
def test_refusals(small, arguments, message):
    with pytest.raises(TrustrecError, match=message):
        small(*arguments)


def check_paths(project, network, source, target, horizon, rule):
    found = project.explain(source, target=target, network=network, horizon=horizon, conflicts=rule)
    first, *culprits = found.to_dict("records")
    weights = reference.network(EDGES, network, horizon, conflicts=rule)
    trust = reference.network(EDGES, "trust", horizon)
    dropped = {
        "signed": reference.conflicts(EDGES, horizon, rule),
        "debugged": {pair: hops for pair, (hops, _) in trust.items() if pair not in weights},
    }.get(network, {})
    if (source, target) in weights:
        hops, weight = weights[source, target]
        assert (first["hops"], first["weight"], culprits) == (hops, pytest.approx(weight), [])
        assert first["outcome"] == ("trusted" if weight > 0 else "distrusted")
    elif (source, target) in dropped:
        assert (first["outcome"], first["hops"]) == ("dropped", dropped[source, target])
        assert {row["via_id"] for row in culprits} == accusers(network, source, target, horizon)
    else:
        assert rows(found[["outcome", "path"]]) == [("not reached", None)]
        return first["outcome"]
    for row in (first, *culprits):
        *way, last = (EDGES[pair] for pair in pairwise(row["path"]))
        assert (row["path"][0], row["path"][-1], len(way) + 1) == (source, target, row["hops"])
        assert all(weight > 0 for weight in way)
        assert (last < 0) == (row["role"] == "conflict" or row["outcome"] == "distrusted")
        if network == "signed":
            assert [expanded(source, horizon)[user] for user in row["path"][:-1]] == list(range(row["hops"]))
    return first["outcome"]


def expanded(source, horizon):
    """Under the rule `nearest`, the trusted users are just those whose edges are followed."""
    network = reference.network(EDGES, "signed", horizon, conflicts="nearest")
    return {source: 0} | {b: hops for (a, b), (hops, weight) in network.items() if a == source and weight > 0}


def accusers(network, source, target, horizon):
    if network == "debugged":
        return {source}
    clash = reference.conflicts(EDGES, horizon, "nearest").get((source, target))
    levels = [clash - 1] if clash else range(horizon)
    return {u for u, hops in expanded(source, horizon).items() if hops in levels and EDGES.get((u, target), 0) < 0}


@pytest.mark.parametrize(
    ("network", "horizon", "rule"),
    [*((name, 3, "any") for name in reference.NETWORKS), ("signed", 3, "nearest"), ("signed", 2, "any")],
)
def test_paths_and_conflicts(project, network, horizon, rule):
    """One pair of each kind that the reference can tell apart. Horizon 2 is not stored."""
    users = sorted({user for pair in EDGES for user in pair})
    pairs = [(a, b) for a in users for b in users if a != b]
    random.Random(network).shuffle(pairs)
    weights, clashes = (
        reference.network(EDGES, network, horizon, conflicts=rule),
        reference.conflicts(EDGES, horizon, "nearest"),
    )
    dropped = reference.conflicts(EDGES, horizon, rule) if network == "signed" else {}
    kinds = {}
    for pair in pairs:
        hops, weight = weights.get(pair, (0, 0))
        is_blocked = EDGES.get(pair, 0) < 0 and pair in NETWORKS["trust"]
        kinds[hops, weight > 0, dropped.get(pair), pair in dropped and pair in clashes, is_blocked] = pair
    outcomes = {check_paths(project, network, *pair, horizon, rule) for pair in kinds.values()}
    assert outcomes >= {"trusted", "not reached", *(["dropped"] if network in ("signed", "debugged") else [])}
