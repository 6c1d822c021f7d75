"""Checks the reference itself, against sums done by hand and against NetworkX."""

import random
from math import log2, sqrt
from statistics import correlation

import networkx as nx
import pytest
from pytest import approx

import reference


@pytest.mark.parametrize("example", reference.WORKED_EXAMPLES, ids=lambda example: example.network)
def test_worked_examples(example):
    rows = reference.network(example.edges, example.network, example.horizon, conflicts=example.conflicts)
    assert {u: weight for (a, u), (_, weight) in rows.items() if a == "A"} == approx(example.weights)
    if example.network == "signed":
        dropped = reference.conflicts(example.edges, example.horizon, example.conflicts)
        assert {u: hops for (a, u), hops in dropped.items() if a == "A"} == example.dropped


@pytest.mark.parametrize("seed", range(20))
def test_trust_is_the_shortest_path_along_trust_edges(seed):
    rng = random.Random(seed)
    edges = {tuple(rng.sample(range(25), 2)): rng.choice([1, 0.3, -1]) for _ in range(rng.randint(5, 120))}
    horizon = rng.randint(1, 6)
    graph = nx.DiGraph([pair for pair, weight in edges.items() if weight > 0])
    expected = {
        (a, u): (hops, (horizon - hops + 1) / horizon)
        for a, lengths in nx.all_pairs_shortest_path_length(graph, cutoff=horizon)
        for u, hops in lengths.items()
        if hops
    }
    assert reference.network(edges, "trust", horizon) == expected
    assert reference.network(dict.fromkeys(graph.edges, 1), "signed", horizon) == expected


def test_debugged_keeps_those_reached_through_the_distrusted():
    edges = reference.examples.parse_edges("A>B, B>C, C>D, A!C")
    rows = reference.network(edges, "debugged", 3, "exponential", p=0.4)
    assert {u: weight for (a, u), (_, weight) in rows.items() if a == "A"} == approx({"B": 1, "D": 0.16})


def test_edges_resolve_repeats_then_drop_then_rescale():
    rows = [
        ("a", "b", 2, 5),
        ("a", "b", 9, 4),
        ("a", "b", 8, None),
        ("a", "a", 20, 1),
        ("a", "c", 10, 1),
        ("a", "c", 0, 1),
        ("b", "c", -4, 6),
    ]
    assert reference.resolve_edges(rows) == {("a", "b"): 0.5, ("b", "c"): -1}
    assert reference.resolve_edges(rows, before=5) == {("a", "b"): 1}
    assert reference.resolve_edges(["ab", "ac"], distrust=["ab"]) == {("a", "b"): -1, ("a", "c"): 1}


@pytest.mark.parametrize(
    ("values", "scale", "step"),
    [
        ([1, 2, 5], (1, 5), 1),
        ([0.1, 0.2, 0.3, 0.7], (0, 1), 0.1),
        ([0, 1], (0, 1), 0.25),
        ([1, 3, 6], (1, 6), 1.25),
        ([0, 1, 20], (0, 20), 1),
        ([0, 1, 21], (0, 21), 5.25),
    ],
)
def test_step(values, scale, step):
    assert reference.step_of(dict(enumerate(values)), scale) == approx(step)


def test_pearson():
    mine, theirs = {"x": 1, "y": 2, "z": 4, "own": 5}, {"x": 2, "y": 5, "z": 4, "other": 1}
    assert reference.pearson(mine, theirs) == approx(correlation([1, 2, 4], [2, 5, 4]))
    assert reference.pearson(mine, theirs, "overall") == approx(1 / 6)
    assert reference.pearson(mine, {"x": 3, "y": 1}) == 0
    assert reference.pearson(mine, {"x": 3}, "overall") == 0
    assert reference.pearson(mine, {"x": 99.9, "y": 99.9, "z": 99.9}) == 0
    assert reference.pearson(mine, {"x": 99.9, "y": 100}) == approx(1)


# For user a and item i, m is 3 and the raters are:
#      r  dev  w    t    d
#   b  4    1  1    1    0
#   c  1   -1  0  1/2    0
#   d  2   -2  1    0  1/2
PROFILES = {
    "a": {"x": 2, "y": 4},
    "b": {"x": 2, "y": 3, "i": 4},
    "c": {"x": 3, "i": 1},
    "d": {"x": 4.5, "y": 5, "z": 4.5, "i": 2},
}
KNOWN = {(user, item): rating for user, rated in PROFILES.items() for item, rating in rated.items()}
NETWORK = {("a", "b"): (1, 1), ("a", "c"): (2, 0.5), ("a", "d"): (2, -0.5)}


def test_every_predictor_by_hand():
    # Within 1, b is right in 1 case of 5 and d in 3 of 5. Their harmonic means with w are 1/3 and 3/4.
    assert reference.predict_many(reference.PREDICTORS, "a", "i", KNOWN, NETWORK, (1, 5), epsilon=1) == approx(
        {
            "top_rating": 5,
            "global_mean": 35 / 11,
            "user_mean": 3,
            "item_mean": 7 / 3,
            "cf": 2.5,
            "cf_mean": 3,
            "trust_mean": 3,
            "nearest_mean": 4,
            "trust_filtered_cf": 4,
            "trust_cf": 3 + 1 / 3,
            "ensemble_cf": 3 - 1.5 / 2.5,
            "distrust_filtered_cf": 4,
            "reverse_cf": 3 + 1.5 / 2,
            "net_trust_cf": 4.5,
            "split_cf": 5,
            "half_split_cf": 3 + 7 / 6,
            "penalty_mean": 1,
            "gap_mean": 1,
            "profile_trust_cf": 3 + (1 / 3 - 3 / 2) / (1 / 3 + 3 / 4),
            "profile_filtered_cf": 1,
        }
    )


def test_penalties_before_clamping():
    wide = reference.predict_many(["penalty_mean", "gap_mean"], "a", "i", KNOWN, NETWORK, (-99, 5))
    assert wide == approx({"penalty_mean": 3 - 18, "gap_mean": 3 - 3})


def test_the_threshold_drops_trust_but_not_distrust():
    assert reference.predict("reverse_cf", "a", "i", KNOWN, NETWORK, (1, 5), threshold=0.5) == approx(3 + 2 / 1.5)


def test_a_stranger_gets_only_the_predictions_that_need_no_mean_and_no_edge():
    predictions = reference.predict_many(reference.PREDICTORS, "new", "i", KNOWN, NETWORK, (1, 5))
    made = {name for name, value in predictions.items() if value is not None}
    assert made == {"top_rating", "global_mean", "item_mean"}


def test_leave_one_out_hides_the_rating():
    predictions = reference.leave_one_out(reference.PREDICTORS, KNOWN | {("a", "i"): 5}, NETWORK, (1, 5))
    assert predictions["a", "i"] == reference.predict_many(reference.PREDICTORS, "a", "i", KNOWN, NETWORK, (1, 5))


def test_segments():
    ratings = {("b", n): value for n, value in enumerate([1, 5, 1, 5, 1])} | {("a", 0): 5, ("Z", 1): 5}
    edges = {("a", "b"): 1, ("Z", "b"): -1, ("ghost", "a"): 1, ("ghost", "b"): 1}

    def users(name, **options):
        return {user for user, _ in reference.segment(name, ratings, edges, (1, 5), 1, **options)}

    assert users("cold_users") == users("connected_users") == {"a", "Z"}
    assert users("new_users") == users("niche_items") == {"a", "b", "Z"}
    assert users("new_users", known=ratings) == {"a", "Z"}
    assert users("opinionated_users") == {"b"}
    assert users("top_connected", top=1) == {"Z"}
    assert users("divisive_items") == users("controversial_items", min_ratings=2) == {"a", "b"}
    assert users("controversial_items") == users("heavy_users") == users("black_sheep") == set()
    assert reference.disagreement([1, 1.5, 2.5, 3, 4], (1, 5), 1) == approx(0.4)


def test_metrics():
    rows = [("a", 3, 4), ("a", 5, 2), ("b", 1, 1), ("c", 2, None)]
    assert reference.metrics(rows) == approx(
        {
            "ratings": 4,
            "predicted": 3,
            "coverage": 0.75,
            "mae": 4 / 3,
            "rmse": sqrt(10 / 3),
            "bias": -2 / 3,
            "maue": 1,
            "user_coverage": 2 / 3,
        }
    )
    assert {name for name, value in reference.metrics([]).items() if value is not None} == {
        "ratings",
        "predicted",
    }


def test_list_metrics():
    hidden = {("a", "x"): 4, ("a", "y"): 5, ("a", "z"): 3, ("b", "x"): 5, ("c", "x"): 1}
    known = {("d", item): 3 for item in "wxyz"}
    assert reference.list_metrics({"a": ["z", "x", "y"]}, hidden, known, (1, 5), n=2) == approx(
        {"recall": 0.25, "ndcg": 1 / log2(3) / (1 + 1 / log2(3)) / 2, "catalogue_coverage": 0.5}
    )
